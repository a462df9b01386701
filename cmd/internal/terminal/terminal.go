// Package terminal seats a person at a terminal.
package terminal

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// ErrQuit is the error of a move for which the person quit, or input ended.
var ErrQuit = errors.New("the player quit")

// A Console is the terminal that the people of one game share.
type Console struct {
	In     io.Reader
	Out    io.Writer
	Game   *engine.Game
	Names  []string // by seat
	People engine.SeatSet
	// Adviser returns the agent that gives hints, which may take long to make. If it is
	// nil there are none.
	Adviser func() (agents.Agent, error)
	Seed    uint64 // for hints
	// Terminal says that a person is typing and watching. Otherwise input is
	// echoed, so that the output reads the same.
	Terminal bool
	// NoEscapes says that the terminal cannot be told to clear its screen.
	NoEscapes bool

	in       *bufio.Reader
	keyboard engine.SeatSet       // who has it; nobody at first
	told     [engine.MaxSeats]int // by seat, the events that have been narrated
}

// Ask shows a person their turn, and returns their move and how long they took
// over it. That is 0 unless they are at a terminal.
func (c *Console) Ask(v engine.View) (m engine.Move, took time.Duration, err error) {
	if err := c.passKeyboard(v.Seat()); err != nil {
		return 0, 0, err
	}
	c.narrate(v)
	c.draw(v)
	shown := time.Now()
	if m, err = c.ask(v); c.Terminal {
		took = time.Since(shown)
	}
	return m, took, err
}

// Seat returns who has the keyboard or, before anyone has, the first person.
func (c *Console) Seat() engine.Seat { return cmp.Or(c.keyboard, c.People).At(0) }

// End tells the game to its end, given the view of [Console.Seat].
func (c *Console) End(v engine.View, winners engine.SeatSet, scores []int) {
	c.narrate(v)
	c.draw(v)
	var won, totals []string
	for seat, score := range scores {
		if winners.Has(engine.Seat(seat)) {
			won = append(won, c.Names[seat])
		}
		totals = append(totals, fmt.Sprintf("%s %d", c.Names[seat], score))
	}
	verb := "wins"
	if len(won) > 1 {
		verb = "share the win"
	}
	fmt.Fprintf(c.Out, "Game over: %s %s. Scores: %s.\n", results.List(won), verb, strings.Join(totals, ", "))
}

// passKeyboard keeps the cards of one person from the next.
func (c *Console) passKeyboard(seat engine.Seat) error {
	previous := c.keyboard
	if c.keyboard = engine.Only(seat); c.People.Len() < 2 || previous == c.keyboard || !c.Terminal {
		return nil
	}
	if previous != 0 && c.NoEscapes {
		fmt.Fprint(c.Out, strings.Repeat("\n", 200))
	} else if previous != 0 {
		const clearScreen = "\x1b[H\x1b[2J\x1b[3J"
		fmt.Fprint(c.Out, clearScreen)
	}
	line, err := c.readLine(fmt.Sprintf("Pass the keyboard to %s in seat %d, and press Enter. ", c.Names[seat], seat+1))
	if line == "quit" {
		return ErrQuit
	}
	return err
}

// narrate tells what has happened since the person last looked.
func (c *Console) narrate(v engine.View) {
	fmt.Fprintln(c.Out)
	told := false
	events := v.Seen()[c.told[v.Seat()]:]
	for i, sentence := range c.Game.Tell(events, c.Names) {
		if sentence == "" {
			continue
		}
		if events[i].Kind == engine.RoundBegan && told {
			fmt.Fprintln(c.Out)
		}
		fmt.Fprintln(c.Out, sentence)
		told = true
	}
	if c.told[v.Seat()] = len(v.Seen()); told {
		fmt.Fprintln(c.Out)
	}
}

func (c *Console) draw(v engine.View) {
	fmt.Fprintf(c.Out, "%s\n\n", strings.TrimRight(v.Picture(c.Names), "\n"))
}
