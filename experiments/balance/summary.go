package balance

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/grid"
	"github.com/bluffsim/bluffsim/results"
)

// A Result holds the pick, or the nearest miss, of each seat count.
type Result struct {
	results.Outcome
	Game        string           `json:"game"`
	Seed        uint64           `json:"seed"`
	Games       int64            `json:"games"`
	GamesBy     map[string]int64 `json:"games_by_role"`
	Budget      int64            `json:"budget"`
	Digest      string           `json:"digest"`
	Recommended []answer         `json:"recommended"`
	Nearest     []answer         `json:"nearest"`
	Pointers    []pointer        `json:"pointers"`
	Cells       []outcome        `json:"cells"`
}

// An outcome is how a setting fared in one trial.
type outcome struct {
	Setting engine.Values         `json:"setting"`
	Players int                   `json:"players"`
	Verdict verdict               `json:"verdict"`
	Games   int64                 `json:"games"`
	Goals   map[string]goalResult `json:"goals"`
}

type goalResult struct {
	*results.Estimate
	Verdict verdict `json:"verdict"`
}

// An answer is the pick or the nearest miss of one seat count.
type answer struct {
	outcome
	BlockedBy    []string    `json:"blocked_by,omitempty"`
	Confirmed    bool        `json:"confirmed"`
	Confirmation *outcome    `json:"confirmation,omitempty"`
	Skilled      *outcome    `json:"skilled,omitempty"`
	Alternative  *outcome    `json:"skilled_alternative,omitempty"`
	UnderScale   *goalResult `json:"minutes_with_playtest_error,omitempty"`
}

func (b *balance) outcome(t *trial) *outcome {
	if t == nil {
		return nil
	}
	c := &b.plan.Cells[t.cell]
	o := &outcome{c.Setting, c.Players, t.verdict(), t.tally.Games(), map[string]goalResult{}}
	if t.cell < b.grid.Size() {
		o.Verdict = b.table(c.Players).verdict(t)
	}
	for i, g := range t.goals {
		o.Goals[g.Name] = goalResult{t.seen[i], t.judge(i)}
	}
	return o
}

func (b *balance) summary() *Result {
	s := &Result{
		Game: b.plan.Spec.Game, Seed: b.plan.Spec.Seed, Budget: b.budget, GamesBy: map[string]int64{},
		Recommended: []answer{}, Nearest: []answer{}, Pointers: b.pointers(),
	}
	tallies := make([]*results.Tally, len(b.trials))
	for i, t := range b.trials {
		role := b.plan.Cells[i].Role
		if i < b.grid.Size() {
			role, s.Cells = searchRole, append(s.Cells, *b.outcome(t))
		}
		tallies[i] = t.tally
		s.GamesBy[role] += t.tally.Games()
	}
	s.Games, s.Digest = grid.Total(tallies)
	for _, t := range b.tables {
		c := t.answer()
		if c == nil {
			continue
		}
		evidence := t.evidence(c)
		a := answer{outcome: *b.outcome(c), Skilled: b.outcome(t.check()), Alternative: b.outcome(t.alternative()), UnderScale: underScale(evidence)}
		if evidence != c {
			a.Confirmed, a.Confirmation = evidence.verdict() == pass, b.outcome(evidence)
		}
		if t.pick() != nil {
			s.Recommended = append(s.Recommended, a)
			continue
		}
		for _, i := range evidence.blockers() {
			a.BlockedBy = append(a.BlockedBy, evidence.goals[i].Name)
		}
		s.Nearest = append(s.Nearest, a)
	}
	return s
}
