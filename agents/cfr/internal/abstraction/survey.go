package abstraction

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Survey watches a strategy play itself, and tells a person what it does.
type Survey interface {
	// Watch takes all the events of one game.
	Watch(events []engine.Event)
	Tables() []Table
}

// A Table says how often each of some choices is made in each situation.
type Table struct {
	Title      string
	Choices    []string
	Situations []Situation // by rank
}

// A Situation is a row of a Table.
type Situation struct {
	rank   int
	Name   string
	Counts []int64 // by choice
}

// Count counts a choice in the situation of some rank, which it names if it is new.
func (l *Table) Count(rank, choice int, format string, args ...any) {
	i, known := slices.BinarySearchFunc(l.Situations, rank, func(s Situation, rank int) int { return cmp.Compare(s.rank, rank) })
	if !known {
		l.Situations = slices.Insert(l.Situations, i, Situation{rank, fmt.Sprintf(format, args...), make([]int64, len(l.Choices))})
	}
	l.Situations[i].Counts[choice]++
}
