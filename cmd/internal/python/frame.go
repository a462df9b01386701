package python

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A frame is a kind in one byte, the body's length in four, and the body. All
// numbers are little-endian. python/src/bluffsim/_connection.py is the other side.
type frame struct {
	kind byte
	body []byte
}

// What Python sends.
const (
	openFrame    = 'o' // an opening, as JSON; always the first
	resetFrame   = 'r' // a uint64 seed for each table
	stepFrame    = 's' // an int64 slot for each table
	observeFrame = 'v' // a table and a seat, each a uint32
	detailsFrame = 'd' // the same; empty while a question is open, for its decisions
	treeFrame    = 't' // a treeRequest, as JSON
	networkFrame = 'n' // see networkFile

	// The answers to a question.
	slotFrame    = 'a' // an int64 slot for each decision
	chancesFrame = 'p' // a float64 for each open slot of each decision
	moveFrame    = 'm' // a move in the game's notation, for a lone decision
	oddsFrame    = 'j' // a list of namedOdds as JSON, for a lone decision
	raisedFrame  = 'f' // what the function raised
)

// What the program sends.
const (
	jsonFrame     = 'J' // a description, details, or the end of a command
	batchFrame    = 'B' // see batch
	questionFrame = 'Q' // see conn.ask
	outputFrame   = 'T' // a piece of a command's standard output
	fileFrame     = 'N' // a network's file
	errorFrame    = 'E' // a failure, as JSON
)

// Limits on a frame's body, in bytes.
const (
	maxRequest = 128 << 20
	maxReply   = 256 << 20
	maxOutput  = 1 << 20
)

const headerSize = 5

var le = binary.LittleEndian

// A conn is the program's end of the connection.
type conn struct {
	ctx       context.Context // ends when Python has gone or has broken the framing
	cancel    context.CancelCauseFunc
	in        *bufio.Reader
	frames    chan frame // nil until watchInput
	batchSize int        // the largest that a function takes

	// Workers take turns: one holds the lock from a question to its answer.
	turn sync.Mutex
	out  *bufio.Writer
}

func newConn(ctx context.Context, in io.Reader, out io.Writer) *conn {
	ctx, cancel := context.WithCancelCause(ctx)
	return &conn{ctx: ctx, cancel: cancel, in: bufio.NewReader(in), out: bufio.NewWriterSize(out, 256<<10)}
}

// watchInput reads in the background from now on, so that the end of the input
// is noticed even in the middle of a long search. That slows each request.
func (c *conn) watchInput() {
	c.frames = make(chan frame)
	go func() {
		for f, err := c.read(); err == nil; f, err = c.read() {
			select {
			case c.frames <- f:
			case <-c.ctx.Done():
				return
			}
		}
	}()
}

func (c *conn) read() (frame, error) {
	f, err := readFrame(c.in)
	if err != nil {
		c.cancel(err)
	}
	return f, c.ctx.Err()
}

// readFrame returns io.EOF only between frames.
func readFrame(in io.Reader) (frame, error) {
	var header [headerSize]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return frame{}, err
	}
	size := le.Uint32(header[1:])
	if size > maxRequest {
		return frame{}, usage.Errorf("a request of %s bytes is too long; the limit is %s", results.Count(int64(size)), results.Count(maxRequest))
	}
	f := frame{header[0], make([]byte, size)}
	_, err := io.ReadFull(in, f.body)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return f, err
}

func (c *conn) receive() (frame, error) {
	if c.frames == nil {
		return c.read()
	}
	select {
	case f := <-c.frames:
		return f, nil
	case <-c.ctx.Done():
		return frame{}, c.ctx.Err()
	}
}

// send writes one frame, whose body is the parts in a row.
func (c *conn) send(kind byte, parts ...[]byte) error {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	if size > maxReply {
		return usage.Errorf("a reply of %s bytes is too long; the limit is %s", results.Count(int64(size)), results.Count(maxReply))
	}
	// A bufio.Writer keeps its first error for Flush.
	_, _ = c.out.Write(le.AppendUint32(append(c.out.AvailableBuffer(), kind), uint32(size)))
	for _, part := range parts {
		_, _ = c.out.Write(part)
	}
	return c.out.Flush()
}

func (c *conn) sendJSON(kind byte, value any) error {
	body, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.send(kind, body)
}

// Write passes on a command's standard output.
func (c *conn) Write(text []byte) (int, error) {
	c.turn.Lock()
	defer c.turn.Unlock()
	for sent := 0; sent < len(text); sent += maxOutput {
		if err := c.send(outputFrame, text[sent:min(sent+maxOutput, len(text))]); err != nil {
			return sent, err
		}
	}
	return len(text), nil
}
