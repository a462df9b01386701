package python

import (
	"context"
	"encoding/json"
	"io"
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/sim"
)

func pack(kind byte, body []byte) []byte {
	return append(le.AppendUint32([]byte{kind}, uint32(len(body))), body...)
}

func numbers(values ...int) (body []byte) {
	for _, v := range values {
		body = le.AppendUint64(body, uint64(v))
	}
	return body
}

func noCommand(context.Context, *sim.Catalog, []string, Keywords, io.Writer) error { return nil }

// A client stands in for Python.
type client struct {
	t      testing.TB
	in     *io.PipeWriter
	out    *io.PipeReader
	served chan error
}

func newClient(t testing.TB, run Command) *client {
	theirIn, in := io.Pipe()
	out, theirOut := io.Pipe()
	c := &client{t, in, out, make(chan error, 1)}
	go func() { c.served <- Serve(t.Context(), sim.Builtin(), theirIn, theirOut, run) }()
	t.Cleanup(func() { _, _ = in.Close(), out.Close() })
	return c
}

func (c *client) write(data []byte) {
	c.t.Helper()
	if _, err := c.in.Write(data); err != nil {
		c.t.Fatal(err)
	}
}

func (c *client) read() frame {
	c.t.Helper()
	f, err := readFrame(c.out)
	if err != nil {
		c.t.Fatal(err)
	}
	return f
}

// ask sends a request, whose reply must be of a kind.
func (c *client) ask(kind byte, body []byte, want byte) []byte {
	c.t.Helper()
	c.write(pack(kind, body))
	reply := c.read()
	if reply.kind != want {
		c.t.Fatalf("got a frame of kind %q, want %q: %.200s", reply.kind, want, reply.body)
	}
	return reply.body
}

func decode[T any](t testing.TB, body []byte) (value T) {
	t.Helper()
	if err := json.Unmarshal(body, &value); err != nil {
		t.Fatal(err)
	}
	return value
}

type description struct{ Entries, Slots []string }

func (c *client) openTables(config string) description {
	c.t.Helper()
	return decode[description](c.t, c.ask(openFrame, []byte(`{"protocol":2,"tables":`+config+`}`), jsonFrame))
}

// A row is one observation of a batch, as Python comes to hold it.
type row struct {
	seat    int
	entries []float32
	open    []int
}

func (d description) rows(body []byte) []row {
	rows, filled := make([]row, le.Uint32(body)), int(le.Uint32(body[4:]))
	masks := body[len(body)-len(rows)*len(d.Slots):]
	seats := body[12+8*filled:]
	for i := range rows {
		rows[i] = row{seat: int(seats[8*i]), entries: make([]float32, len(d.Entries))}
		for slot := range d.Slots {
			if masks[i*len(d.Slots)+slot] == 1 {
				rows[i].open = append(rows[i].open, slot)
			}
		}
	}
	for i := range filled {
		cell := int(le.Uint32(body[12+4*i:]))
		rows[cell/len(d.Entries)].entries[cell%len(d.Entries)] = math.Float32frombits(le.Uint32(body[12+4*(filled+i):]))
	}
	return rows
}
