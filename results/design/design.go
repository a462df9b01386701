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
func Check(t *results.Tally) []Fault { return CheckAt(t, results.Alpha) }

// CheckAt is Check with intervals that miss the truth with chance alpha, for a
// search that looks at a cell many times.
func CheckAt(t *results.Tally, alpha float64) []Fault {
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

// Suspect reports whether the games so far point to a serious fault, surely or
// not: whether one would be found if the estimates were exact.
func Suspect(t *results.Tally) bool { return slices.ContainsFunc(CheckAt(t, 1), Fault.Serious) }

// Sort puts the worst faults first, and otherwise keeps their order.
func Sort(faults []Fault) {
	order := []Severity{Broken, Poor, Note}
	slices.SortStableFunc(faults, func(a, b Fault) int {
		return cmp.Compare(slices.Index(order, a.Severity), slices.Index(order, b.Severity))
	})
}

func percent(e results.Estimate) string {
	mean, interval := e.Percent()
	return fmt.Sprintf("%s (%s)", mean, interval)
}

func number(e results.Estimate) string {
	mean, interval := e.Number()
	return fmt.Sprintf("%s (%s)", mean, interval)
}
