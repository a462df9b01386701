package playtest

import (
	"bytes"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

const maxRecordBytes = 32 << 20

// isRecords reports whether a file starts as a line of JSON does, in any encoding.
func isRecords(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff\xff\x00 \t\r\n"), []byte("{"))
}

// A playedGame is a record whose moves are legal.
type playedGame struct {
	line    int
	game    *engine.Game
	moves   []engine.Move
	seconds []float64 // follow moves, or nil
	people  engine.SeatSet
}

// records are the games that people played, finished or not.
type records struct {
	games []playedGame
	remarks
}

func readRecords(data []byte, spec *engine.Spec, catalog *sim.Catalog) (*records, error) {
	if len(data) > maxRecordBytes {
		return nil, usage.Errorf("the file is too large; the limit for records is %d MB", maxRecordBytes>>20)
	}
	all := new(records)
	var others []int
	for line := range record.Lines(bytes.NewReader(data)) {
		at, r := row{line: line.Number}, &line.Record
		if line.Err != nil {
			return nil, at.errorf("%w", line.Err)
		}
		if own, err := catalog.Game(r.Game); err != nil || own != spec {
			others = append(others, line.Number)
			continue
		}
		replay, err := r.Replay(catalog)
		switch {
		case err != nil:
			return nil, at.errorf("%w", err)
		case len(all.games) == maxGames:
			return nil, at.errorf("that is too many games; the limit is %d", maxGames)
		}
		all.games = append(all.games, playedGame{line.Number, replay.Game, replay.Moves, r.Seconds, peopleIn(r, replay.Game.Players)})
	}
	if len(all.games) == 0 {
		return nil, usage.Errorf("no record is a game of %s; choose the game with --game", spec.Name)
	}
	if len(others) > 0 {
		all.note("Left out of the playtests as another game than %s: %s.", spec.Name, lineList(others))
	}
	all.keepPeople()
	return all, nil
}

// peopleIn goes by the agents' names where a record does not list its people.
func peopleIn(r *record.Record, players int) (people engine.SeatSet) {
	for seat := range players {
		named := len(r.People) == 0 && seat < len(r.Agents) && strings.HasPrefix(r.Agents[seat], "human")
		if named || slices.Contains(r.People, seat+1) {
			people |= engine.Only(engine.Seat(seat))
		}
	}
	return people
}

// keepPeople drops the games that only programs played, unless no game says who played.
func (all *records) keepPeople() {
	var lines []int
	for _, g := range all.games {
		if g.people == 0 {
			lines = append(lines, g.line)
		}
	}
	if len(lines) == len(all.games) {
		all.note("No record says which seats people played, so all seats are taken for people.")
		for i := range all.games {
			all.games[i].people = engine.Everyone
		}
	} else if len(lines) > 0 {
		all.note("Left out of the playtests as a game without people: %s.", lineList(lines))
		all.games = slices.DeleteFunc(all.games, func(g playedGame) bool { return g.people == 0 })
	}
}

// replay calls before ahead of each move of a person, and plays the move.
func (g *playedGame) replay(before func(t *engine.Table, seat engine.Seat, move int)) *engine.Table {
	t := engine.NewTable(g.game)
	for i, move := range g.moves {
		if seat := t.State().Turn(); seat != engine.Chance && g.people.Has(seat) {
			before(t, seat, i)
		}
		t.Play(move)
	}
	return t
}
