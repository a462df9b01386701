// Package human seats a person at a terminal.
package human

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// Name is the agent's.
const Name = "human"

// ErrQuit is the error of a move for which the person quit, or input ended.
var ErrQuit = errors.New("the player quit")

// A Console is the terminal that the people of one game share.
type Console struct {
	Out   io.Writer
	Names []string // by seat
	// Adviser gives hints. If it is nil there are none.
	Adviser agents.Agent
	Seed    uint64 // for hints
	// Terminal says that a person is typing and watching. Otherwise input is
	// echoed, so that the output reads the same.
	Terminal bool

	in     *bufio.Reader
	people int
	last   *person // who had the keyboard
}

// Spec declares the agent, which reads from in.
func (c *Console) Spec(in io.Reader) agents.Spec {
	c.in = bufio.NewReaderSize(in, maxLine)
	return agents.Spec{
		Name:     Name,
		Help:     "a person at the terminal",
		Revision: 1,
		Outside:  true,
		New: func(g *engine.Game, _ engine.Values) (agents.Agent, error) {
			return &person{Console: c, game: g}, nil
		},
	}
}

type person struct {
	*Console
	game *engine.Game
	told int // events that have been narrated
}

func (p *person) Start(engine.Seat) error {
	p.people++
	return nil
}

func (p *person) Move(v engine.View, _ *engine.Rand) (engine.Move, error) {
	if err := p.takeKeyboard(v.Seat()); err != nil {
		return 0, err
	}
	p.narrate(v)
	p.draw(v)
	return p.ask(v)
}

func (p *person) End(v engine.View, winners engine.SeatSet, scores []int) error {
	// The game is told to its end once, to whoever has the keyboard.
	if p.last != nil && p.last != p {
		return nil
	}
	p.last = p
	p.narrate(v)
	p.draw(v)
	var won, totals []string
	for seat, score := range scores {
		if winners.Has(engine.Seat(seat)) {
			won = append(won, p.Names[seat])
		}
		totals = append(totals, fmt.Sprintf("%s %d", p.Names[seat], score))
	}
	verb := "wins"
	if len(won) > 1 {
		verb = "share the win"
	}
	fmt.Fprintf(p.Out, "Game over: %s %s. Scores: %s.\n", results.List(won), verb, strings.Join(totals, ", "))
	return nil
}

// takeKeyboard keeps the cards of one person from the next.
func (p *person) takeKeyboard(seat engine.Seat) error {
	previous := p.last
	if p.last = p; p.people < 2 || previous == p || !p.Terminal {
		return nil
	}
	if previous != nil {
		const clearScreen = "\x1b[H\x1b[2J\x1b[3J"
		fmt.Fprint(p.Out, clearScreen)
	}
	line, err := p.readLine(fmt.Sprintf("Pass the keyboard to %s in seat %d, and press Enter. ", p.Names[seat], seat+1))
	if line == "quit" {
		return ErrQuit
	}
	return err
}

// narrate tells what has happened since the person last looked.
func (p *person) narrate(v engine.View) {
	fmt.Fprintln(p.Out)
	told := false
	for _, e := range v.Seen()[p.told:] {
		sentence := p.game.Narrate(e, p.Names)
		if sentence == "" {
			continue
		}
		if e.Kind == engine.RoundBegan && told {
			fmt.Fprintln(p.Out)
		}
		fmt.Fprintln(p.Out, sentence)
		told = true
	}
	if p.told = len(v.Seen()); told {
		fmt.Fprintln(p.Out)
	}
}

func (p *person) draw(v engine.View) {
	fmt.Fprintf(p.Out, "%s\n\n", strings.TrimRight(v.Picture(p.Names), "\n"))
}
