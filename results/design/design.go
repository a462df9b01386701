// Package design finds the signs of a broken or poor game in the tally of one
// cell. It knows no game and plays none.
//
// A sign counts only if its whole interval is past the mark, and is looked for
// only where the game has what it is about: scores, bets, bluffs or knockouts.
// docs/balance.md lists the marks.
package design

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// A Severity grades a fault.
type Severity string

// The severities, worst first.
const (
	Broken Severity = "broken" // the game does not work
	Poor   Severity = "poor"   // playtesters would complain
	Note   Severity = "note"   // a designer would want to know
)

// A Fault is one sign of a bad design. Scripts depend on its keys and kinds.
type Fault struct {
	Kind     string   `json:"kind"`
	Severity Severity `json:"severity"`
	Players  int      `json:"players"`
	Claim    string   `json:"claim"`    // "Most players never score"
	Evidence string   `json:"evidence"` // "87.0% (86.1% to 87.9%) of players end with nothing"
}

// Serious reports whether the fault makes the game broken or poor.
func (f Fault) Serious() bool { return f.Severity == Broken || f.Severity == Poor }

// String says the fault in a sentence or two.
func (f Fault) String() string {
	grade := map[Severity]string{Broken: "The game looks broken. ", Poor: "The game looks poor. "}[f.Severity]
	return fmt.Sprintf("%s%s: %s.", grade, f.Claim, f.Evidence)
}

// Check returns the faults that a cell's games show, worst first. The list is
// never nil, so that its JSON is [].
func Check(t *results.Tally) []Fault { return check(t, results.Alpha) }

// Look is Check for a search, which looks at a cell many times and so sets the
// chance alpha that an interval misses. likely has the faults that would be found
// if the estimates were exact.
func Look(t *results.Tally, alpha float64) (found, likely []Fault) {
	if likely = check(t, 1); len(likely) > 0 {
		found = check(t, alpha)
	}
	return found, likely
}

func check(t *results.Tally, alpha float64) []Fault {
	faults := []Fault{}
	if t.Games() == 0 {
		return faults
	}
	for _, sign := range signs {
		if f, found := sign(t, alpha); found {
			f.Players = t.Layout.Players
			faults = append(faults, f)
		}
	}
	Sort(faults)
	return faults
}

// Sort puts the worst faults first, and otherwise keeps their order.
func Sort(faults []Fault) { slices.SortStableFunc(faults, Compare) }

// Compare orders faults by severity, the worst first.
func Compare(a, b Fault) int {
	order := []Severity{Broken, Poor, Note}
	return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
}

func percent(e results.Estimate) string {
	mean, interval := e.Percent()
	return fmt.Sprintf("%s (%s)", mean, interval)
}

func number(e results.Estimate) string {
	mean, interval := e.Number()
	return fmt.Sprintf("%s (%s)", mean, interval)
}
