// Package feature lays out the named entries of an observation.
package feature

import (
	"fmt"
	"strconv"

	"github.com/bluffsim/bluffsim/engine"
)

// Names lists entries, slots or secrets in order.
type Names []string

// Add appends a name and returns its index.
func (n *Names) Add(name string) int {
	*n = append(*n, name)
	return len(*n) - 1
}

// OneOf appends name=label for each label, and returns the index of the first.
func (n *Names) OneOf(name string, labels ...string) int {
	for _, label := range labels {
		n.Add(name + "=" + label)
	}
	return len(*n) - len(labels)
}

// Numbers returns the labels from one whole number to another.
func Numbers(from, to int) (labels []string) {
	for i := from; i <= to; i++ {
		labels = append(labels, strconv.Itoa(i))
	}
	return labels
}

// Seat names the seat so many places after the observer's.
func Seat(places int) string {
	if places == 0 {
		return "own"
	}
	return fmt.Sprint("seat+", places)
}

// A Scale spreads a number over the two nearest of some marks, so that a network
// can treat each part of the range in its own way: with marks at 2 and 6, the
// number 3 is three quarters "2" and one quarter "6".
type Scale struct {
	first int
	marks []float32
	small []spread // what Set gives for the first whole numbers
}

// A spread is one entry or two.
type spread struct {
	entries [2]engine.Entry
	n       int
}

// Scale appends name~mark for each of the rising marks.
func (n *Names) Scale(name string, marks ...float32) Scale {
	for _, mark := range marks {
		n.Add(fmt.Sprint(name, "~", mark))
	}
	s := Scale{first: len(*n) - len(marks), marks: marks, small: make([]spread, 64)}
	for x := range s.small {
		o := engine.Observation{Entries: s.small[x].entries[:0]}
		s.Set(&o, float32(x))
		s.small[x].n = len(o.Entries)
	}
	return s
}

// Set describes x. Past either end it counts as that end.
func (s *Scale) Set(o *engine.Observation, x float32) {
	i := 0
	for i < len(s.marks)-1 && s.marks[i] < x {
		i++
	}
	if i == 0 || s.marks[i] <= x {
		o.Set(s.first+i, 1)
		return
	}
	upper := (x - s.marks[i-1]) / (s.marks[i] - s.marks[i-1])
	o.Set(s.first+i-1, 1-upper)
	o.Set(s.first+i, upper)
}

// Count is Set for a whole number.
func (s *Scale) Count(o *engine.Observation, n int) {
	if uint(n) >= uint(len(s.small)) {
		s.Set(o, float32(n))
		return
	}
	// Writing both and keeping as many as there are takes no branch to mispredict.
	e := &s.small[n]
	o.Entries = append(o.Entries, e.entries[0], e.entries[1])[:len(o.Entries)+e.n]
}

// Flag sets an entry to 1 if a fact is true.
func Flag(o *engine.Observation, index int, fact bool) {
	if fact {
		o.Set(index, 1)
	}
}

// Secret appends a fact to what Reveal returns.
func Secret(buf []engine.Entry, index int, fact bool) []engine.Entry {
	e := engine.Entry{Index: int32(index)}
	if fact {
		e.Value = 1
	}
	return append(buf, e)
}

// Part returns n as a share of most, held within -1 and 1.
func Part(n, most int) float32 { return float32(max(-most, min(n, most))) / float32(most) }

// Positive is Count for a number that is usually 0, which it leaves out.
func (s *Scale) Positive(o *engine.Observation, n int) {
	if n > 0 {
		s.Count(o, n)
	}
}
