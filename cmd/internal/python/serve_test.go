package python

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// Each row must be what the engine gives a learner that replays the game's record.
func TestRowsAreTheLearnersObservations(t *testing.T) {
	for _, spec := range sim.Builtin().Games() {
		t.Run(spec.Name, func(t *testing.T) {
			c, r := newClient(t, noCommand), engine.NewRand(1)
			names := c.openTables(fmt.Sprintf(`{"game":%q,"count":2,"autoreset":"SameStep"}`, spec.Name))
			game, err := spec.Setup(spec.MinSeats, nil)
			if err != nil {
				t.Fatal(err)
			}
			rows := names.rows(c.ask(resetFrame, numbers(1, 2), batchFrame))
			for range 40 {
				details := decode[struct{ Record record.Record }](t, c.ask(detailsFrame, numbers(1), jsonFrame)) // table 1, seat 0
				want := replay(t, game, details.Record.Moves)
				if got := rows[1]; got.seat != want.seat || !slices.Equal(got.entries, want.entries) || !slices.Equal(got.open, want.open) {
					t.Fatalf("after %q the row is\n%v, want\n%v", details.Record.Moves, got, want)
				}
				pick := func(of row) int { return of.open[r.Below(len(of.open))] }
				rows = names.rows(c.ask(stepFrame, numbers(pick(rows[0]), pick(rows[1])), batchFrame))
			}
		})
	}
}

func replay(t *testing.T, game *engine.Game, moves []string) row {
	table := engine.NewTable(game)
	for _, text := range moves {
		move, err := game.ReadMove(text)
		if err != nil {
			t.Fatal(err)
		}
		table.Play(move)
	}
	var o engine.Observation
	book, seat := game.Rulebook.(engine.Observable), table.State().Turn()
	book.Observe(table.View(seat), &o)
	r := row{seat: int(seat), entries: make([]float32, len(book.Description().Entries))}
	for _, e := range o.Entries {
		r.entries[e.Index] = e.Value
	}
	for _, option := range o.Options {
		r.open = append(r.open, int(option.Slot))
	}
	slices.Sort(r.open)
	return r
}

// Two histories have one information state just if their seat has seen the same events.
func TestInformationStatesTellApartWhatASeatCan(t *testing.T) {
	for _, spec := range sim.Builtin().Games() {
		game, err := spec.Setup(spec.MinSeats, nil)
		if err != nil {
			t.Fatal(err)
		}
		table, r := engine.NewTable(game), engine.NewRand(1)
		texts, keys := map[uint64]string{}, map[string]uint64{}
		for range 30 {
			table.Reset()
			for move := 0; move < 12 && table.State().Turn() != engine.Nobody; move++ {
				table.Play(engine.RandomMove(table.State(), r))
				v := table.View(engine.Seat(move % 2))
				text, key := informationState(game, v), recallKey(v.Seat(), v.Seen())
				if cmp.Or(texts[key], text) != text || cmp.Or(keys[text], key) != key {
					t.Fatalf("%s: %q does not match the events that were seen", spec.Name, text)
				}
				texts[key], keys[text] = text, key
			}
		}
	}
}

func TestBadOpenings(t *testing.T) {
	for _, test := range []struct{ opening, kind, says string }{
		{`{"protocol":3,"tables":"of a later kind"}`, "version", "speaks protocol 3"},
		{`hello`, "usage", "for the Python package"},
		{`{"protocol":2}`, "usage", "a command, tables or a tree"},
		{`{"protocol":2,"tables":{"game":"kuhn","count":16385}}`, "usage", "from 1 to 16,384"},
		{`{"protocol":2,"tables":{"game":"kuhn","count":1,"opponents":["human"]}}`, "usage", "a person"},
		{`{"protocol":2,"tables":{"game":"kuhn","count":1,"opponents":["random"],"player":2}}`, "usage", "from 0 to 1"},
		{`{"protocol":2,"command":[],"functions":[{"name":"Human"}]}`, "usage", "already an agent"},
		{`{"protocol":2,"command":[],"functions":[{"name":"f"},{"name":"F"}]}`, "usage", "already an agent"},
		{`{"protocol":2,"command":[],"functions":[{"name":"a:b"}]}`, "usage", "1 to 64 letters"},
		{`{"protocol":2,"command":[],"functions":[{"name":"f","params":{"x":[]}}]}`, "usage", "a number or a text"},
	} {
		got := decode[failure](t, newClient(t, noCommand).ask(openFrame, []byte(test.opening), errorFrame))
		if got.Kind != test.kind || !strings.Contains(got.Message, test.says) {
			t.Errorf("%s: got %+v, want %s: %s", test.opening, got, test.kind, test.says)
		}
	}
}

func TestALongRequestIsRefusedFromItsHeader(t *testing.T) {
	c := newClient(t, noCommand)
	c.write(le.AppendUint32([]byte{openFrame}, maxRequest+1))
	if got := decode[failure](t, c.read().body); !strings.Contains(got.Message, "the limit is 134,217,728") {
		t.Errorf("got %+v", got)
	}
	if err := <-c.served; !usage.Is(err) {
		t.Errorf("Serve returned %v, want bad input", err)
	}
}

func TestLongOutputArrivesWhole(t *testing.T) {
	want := bytes.Repeat([]byte("0123456789"), maxOutput/4)
	c := newClient(t, func(_ context.Context, _ *sim.Catalog, _ []string, _ Keywords, stdout io.Writer) error {
		_, err := stdout.Write(want)
		return err
	})
	got := c.ask(openFrame, []byte(`{"protocol":2,"command":[]}`), outputFrame)
	for f := c.read(); f.kind == outputFrame; f = c.read() {
		got = append(got, f.body...)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

func TestServeEndsWithItsInputEvenIfTheWorkDoesNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		stuck := make(chan struct{})
		defer close(stuck)
		c := newClient(t, func(context.Context, *sim.Catalog, []string, Keywords, io.Writer) error {
			<-stuck
			return nil
		})
		c.write(pack(openFrame, []byte(`{"protocol":2,"command":[]}`)))
		synctest.Wait()
		_ = c.in.Close()
		if err := <-c.served; !errors.Is(err, io.EOF) {
			t.Errorf("Serve returned %v", err)
		}
	})
}

// Whatever comes in, Serve returns, and all that it wrote is whole frames.
func FuzzServe(f *testing.F) {
	open := func(rest string) []byte { return pack(openFrame, []byte(`{"protocol":2,`+rest+`}`)) }
	f.Add(slices.Concat(open(`"tables":{"game":"kuhn","count":2,"autoreset":"SameStep","workers":2}`),
		pack(resetFrame, numbers(1, 2)), pack(stepFrame, numbers(0, 0)), pack(stepFrame, numbers(-1, 9)),
		pack(observeFrame, numbers(1<<32)), pack(detailsFrame, numbers(1))))
	f.Add(slices.Concat(open(`"functions":[{"name":"f","params":{"a":1,"b":0.5,"c":"x"}}],"tables":{"game":"kuhn","count":1,"opponents":["f:a=2"],"player":1}`),
		pack(resetFrame, numbers(1)), pack(detailsFrame, nil), pack(moveFrame, []byte("check")), pack(stepFrame, numbers(1)),
		pack(slotFrame, numbers(0)), pack(resetFrame, numbers(2)), pack(raisedFrame, []byte("KeyError"))))
	f.Add(slices.Concat(open(`"tree":{"game":"kuhn"}`), pack(treeFrame, []byte(`{"ask":"node","moves":[1]}`)), pack(treeFrame, []byte(`{"ask":"decisions"}`)),
		pack(treeFrame, []byte(`{"ask":"decisions","odds":[[{"action":0,"chance":1}]]}`)), pack(treeFrame, []byte(`{"ask":"exploitability"}`))))
	f.Add(open(`"command":["list"]`))
	f.Add([]byte("o\xff\xff\xff\xff"))
	// One small game and no search, so that every input is quick.
	catalog := new(sim.Catalog)
	catalog.AddGame(kuhn.Spec, random.Spec)
	f.Fuzz(func(t *testing.T, input []byte) {
		var out bytes.Buffer
		_ = Serve(t.Context(), catalog, bytes.NewReader(input), &out, noCommand)
		for rest := out.Bytes(); len(rest) > 0; rest = rest[headerSize+le.Uint32(rest[1:]):] {
			if len(rest) < headerSize || !strings.ContainsRune("JBQTNE", rune(rest[0])) || int(le.Uint32(rest[1:])) > len(rest)-headerSize {
				t.Fatalf("it wrote a broken frame: %.40q", rest)
			}
		}
	})
}

// BenchmarkStep is the program's share of vector_env's time, without the pipe.
func BenchmarkStep(b *testing.B) {
	c := &conn{ctx: b.Context(), out: bufio.NewWriter(io.Discard)}
	ts, err := c.newTables(sim.Builtin(), &tablesConfig{gameConfig: gameConfig{Game: "corgi-butt", Players: new(4)}, Count: 256, Autoreset: sameStep})
	if err != nil {
		b.Fatal(err)
	}
	body, r := make([]byte, 8*len(ts.all)), engine.NewRand(1)
	for i := range ts.all {
		le.PutUint64(body[8*i:], uint64(i))
	}
	err = ts.reset(body)
	for b.Loop() && err == nil {
		for i := range ts.all {
			options := ts.all[i].now.Options
			le.PutUint64(body[8*i:], uint64(options[r.Below(len(options))].Slot))
		}
		err = ts.step(body)
	}
	if err := errors.Join(err, ts.close()); err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.N*len(ts.all))/b.Elapsed().Seconds(), "decisions/s")
}
