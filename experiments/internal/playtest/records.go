package playtest

import (
	"bytes"
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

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
	line     int
	game     *engine.Game
	moves    []engine.Move
	seconds  []float64 // follow moves, or nil
	duration float64   // by the clock, in seconds, or 0
	people   engine.SeatSet
}

// records are the games that people played, finished or not.
type records struct {
	games []playedGame
	*remarks
}

func readRecords(data []byte, spec *engine.Spec, catalog *sim.Catalog, said *remarks) (*records, error) {
	all := &records{remarks: said}
	var others, edited []int
	for line := range record.Lines(bytes.NewReader(data)) {
		at, r := row{line: line.Number}, &line.Record
		if line.Err != nil {
			return nil, at.errorf("%w", line.Err)
		}
		// A game file is known by its rules, whatever it is called.
		named := usage.Find(append([]string{spec.Name, filepath.Base(spec.Name)}, spec.Aliases...), filepath.Base(r.Game)) >= 0
		switch {
		case r.GameDigest == "" && named, r.GameDigest != "" && r.GameDigest == spec.PlayDigest:
			r.Game = spec.Name
		case named:
			edited = append(edited, line.Number)
			continue
		default:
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
		all.games = append(all.games, playedGame{line.Number, replay.Game, replay.Moves, r.Seconds, r.Duration, peopleIn(r, replay.Game.Players)})
	}
	if len(all.games) == 0 && edited != nil {
		return nil, usage.Errorf("these games were played with another version of %s, whose rules have changed since", spec.Name)
	} else if len(all.games) == 0 {
		return nil, usage.Errorf("no record is a game of %s; ask about the game that was played", spec.Name)
	}
	all.noteLeftOut("another game than "+spec.Name, others)
	all.noteLeftOut("a game of another version of the rules", edited)
	all.dropCopies()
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
	} else {
		all.noteLeftOut("a game without people", lines)
		all.games = slices.DeleteFunc(all.games, func(g playedGame) bool { return g.people == 0 })
	}
}

// dropCopies keeps one record of each game: the one that goes furthest.
func (all *records) dropCopies() {
	sorted := slices.Clone(all.games)
	slices.SortFunc(sorted, func(a, b playedGame) int {
		return cmp.Or(compareGames(a.game, b.game), slices.Compare(a.moves, b.moves), slices.Compare(a.seconds, b.seconds), b.line-a.line)
	})
	var copies []int
	for i := 1; i < len(sorted); i++ {
		if sorted[i-1].isPartOf(&sorted[i]) {
			copies = append(copies, sorted[i-1].line)
		}
	}
	slices.Sort(copies)
	all.noteLeftOut("a copy of another game", copies)
	all.games = slices.DeleteFunc(all.games, func(g playedGame) bool { return slices.Contains(copies, g.line) })
}

// isPartOf reports whether another game is this one, or goes on from it. Short
// games can have the same moves by chance, so they must have the same seconds too.
func (g *playedGame) isPartOf(other *playedGame) bool {
	const short = 30
	n := len(g.moves)
	if compareGames(g.game, other.game) != 0 || n > len(other.moves) || !slices.Equal(g.moves, other.moves[:n]) {
		return false
	}
	return n > short || floats.Sum(g.seconds) > 0 && other.seconds != nil && slices.Equal(g.seconds, other.seconds[:n])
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
