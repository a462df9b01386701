package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/terminal"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A terminalGame is one that people play at the terminal. It is saved around each
// of their moves, so that it outlasts a closed window.
type terminalGame struct {
	*app
	cell    *sim.Cell
	session *sim.Session
	console *terminal.Console
	seconds map[int]float64 // by the move's place in the record
	path    string          // empty if the game is not saved
	unsaved error           // why the latest save failed
}

func (g *terminalGame) play() error {
	for {
		seat, err := g.session.Advance()
		if err != nil {
			return err
		}
		if seat == engine.Nobody {
			break
		}
		g.save()
		move, err := g.choose(seat)
		if err != nil {
			return err
		}
		if err := g.session.Play(move); err != nil {
			return err
		}
		g.save()
	}
	if g.console.People != 0 {
		g.console.End(g.session.View(g.console.Seat()), g.session.Row().Winners, g.session.Record().Scores)
	}
	return nil
}

// choose asks the person, unless their noise moves for them as it does for any agent.
func (g *terminalGame) choose(seat engine.Seat) (engine.Move, error) {
	view, place := g.session.View(seat), len(g.session.Moves())
	r := engine.NewRand(engine.Mix(g.cell.Seed, uint64(place)))
	if r.Float64() < g.cell.Entries[seat].Params.Float("noise") {
		return engine.RandomMove(view, r), nil
	}
	move, took, err := g.console.Ask(view)
	if took > 0 && err == nil {
		if g.seconds == nil {
			g.seconds = map[int]float64{}
		}
		g.seconds[place] = max(took.Round(10*time.Millisecond).Seconds(), 0.01)
	}
	return move, err
}

func (g *terminalGame) record() record.Record {
	r := g.session.Record()
	r.People = record.SeatNumbers(g.session.Outside())
	if g.seconds != nil {
		r.Seconds = make([]float64, len(r.Moves))
		for place := range r.Seconds {
			r.Seconds[place] = g.seconds[place]
		}
	}
	return r
}

// write replaces the file, or leaves it as it was.
func (g *terminalGame) write() error {
	return atomicfile.Render(g.path, func(w io.Writer) error { return display.Encoder(w).Encode(g.record()) })
}

// save lets the game go on if the disk is full, and says so once.
func (g *terminalGame) save() {
	if g.path == "" {
		return
	}
	err := g.write()
	if err != nil && g.unsaved == nil {
		g.say("Warning: the game could not be saved past an earlier move: %v. You can play on.", err)
	}
	g.unsaved = err
}

// saveLast prints the record if it cannot be saved, so that it is not lost.
func (g *terminalGame) saveLast() error {
	if g.path == "" {
		return nil
	}
	if err := g.write(); err != nil {
		g.say("Copy this line into a file to keep the whole game:")
		return errors.Join(display.Encoder(g.stderr).Encode(g.record()), fmt.Errorf("the file holds the game only up to an earlier move: %w", err))
	}
	g.say("Saved. To see it with all cards open: simulate replay %s", shell.Quote(g.path))
	return nil
}

// create makes the file before the game is played, so that no game is lost to a
// bad path. It never overwrites one.
func (g *terminalGame) create(out string) error {
	name := fmt.Sprintf("play-%s-%d", g.cell.Game, g.cell.Seed)
	folder, path := out, filepath.Join(out, name+".jsonl")
	named := slices.Contains([]string{".jsonl", ".json"}, usage.Fold(filepath.Ext(out)))
	if named {
		folder, path = filepath.Dir(out), out
	}
	err := os.MkdirAll(folder, 0o777)
	for n := 2; err == nil; n++ {
		var file *os.File
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			g.path = path
			if err = cmp.Or(file.Close(), g.write()); err == nil {
				return nil
			}
			_ = os.Remove(path) // it is empty
		} else if errors.Is(err, fs.ErrExist) && !named {
			path, err = filepath.Join(out, fmt.Sprintf("%s-%d.jsonl", name, n)), nil
		}
	}
	return usage.Errorf("cannot save the game: %w. Give another {out}, or {no-save}", err)
}
