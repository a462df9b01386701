package guide

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Reader puts the decisions of a game into its words, on one goroutine.
type Reader struct {
	*engine.Words
	book engine.Observable
	seen engine.Observation
	// Deeds follow the options of the last decision that was read.
	Deeds []engine.Deed
}

// NewReader takes any game that describes itself to a learner. If that is no
// [engine.Advisable], the words are its notation and the names of a network's inputs.
func NewReader(g *engine.Game) (*Reader, error) {
	book, ok := g.Rulebook.(engine.Observable)
	if !ok {
		return nil, usage.Errorf("%s can have no guide, as its rulebook is no engine.Observable", g.Spec.Name)
	}
	r := &Reader{book: book}
	if advisable, ok := book.(engine.Advisable); ok {
		r.Words = advisable.Words()
		return r, nil
	}
	r.Words = &engine.Words{Deed: func(_ engine.View, m engine.Move) engine.Deed {
		verb, rest, _ := strings.Cut(g.Format(m), " ")
		if n, err := strconv.Atoi(rest); err == nil {
			return engine.Deed{Verb: verb, Number: n, Numbered: true}
		}
		return engine.Deed{Verb: g.Format(m)}
	}}
	for index, name := range book.Description().Entries {
		r.Flag(name+" holds", name+" does not hold", func(engine.View) bool {
			return slices.ContainsFunc(r.seen.Entries, func(e engine.Entry) bool { return int(e.Index) == index && e.Value >= 0.5 })
		})
	}
	return r, nil
}

// Read fills in Deeds, and returns the view as a network gets it. Both are valid until
// the next call.
func (r *Reader) Read(v engine.View) *engine.Observation {
	r.book.Observe(v, &r.seen)
	r.Deeds = r.Deeds[:0]
	for _, o := range r.seen.Options {
		r.Deeds = append(r.Deeds, r.Deed(v, o.Move))
	}
	return &r.seen
}

// A ranking orders moves by their number or by a trait. Its zero value ranks all alike.
type ranking struct {
	sign  int
	trait int // an index into the traits, or byNumber
}

const byNumber = -1

func rankingOf(pick string, traits []engine.Trait) (_ ranking, known bool) {
	switch pick {
	case "", anyOne, exactly:
		return ranking{0, byNumber}, true
	case lowest:
		return ranking{-1, byNumber}, true
	case highest:
		return ranking{1, byNumber}, true
	}
	for i, t := range traits {
		switch pick {
		case t.Most:
			return ranking{1, i}, true
		case t.Least:
			return ranking{-1, i}, true
		}
	}
	return ranking{}, false
}
