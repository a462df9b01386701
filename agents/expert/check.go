package expert

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/mcts"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

const (
	checkedSettings = 3
	leastGames      = 100 // among a script
	textbookSims    = 100
	// A network fails if a short attack leads a fair share by more than this much of a win.
	mostLead    = 0.2
	attackGames = 20_000 // at most
	// It fails only by this many standard errors, since one check makes many tests.
	certainty = 3.0
)

// workFor returns a share of the lesson's work, but more for a short lesson, whose
// network is the likeliest to fail.
func (l *lesson) workFor(share float64) float64 { return max(l.work*share, min(2.5*l.work, 5e6)) }

// check returns a sentence for each way in which a network plays badly: it wins less
// than a fair share among a script or the textbook search, or a short attack beats it.
func (l *lesson) check(n *neural.Network) (faults []string, err error) {
	settings := sample(l.config.Settings, checkedSettings)
	work, attackWork := l.workFor(duelShare)/float64(len(settings)), l.workFor(attackShare)/float64(len(settings))
	for _, s := range settings {
		g := s.Game
		own := neural.Rival{Name: "expert", New: func() (agents.Agent, error) { return n.NewPlayer(g) }}
		textbook := neural.Rival{Name: fmt.Sprint("ismcts:sims=", textbookSims), New: func() (agents.Agent, error) {
			return mcts.Textbook.Make(g, engine.Values{"sims": textbookSims})
		}}
		// The work of a game in which all seats play a network, and of one in which they search.
		played := l.pilot.Decisions * l.decisionWork() / 5
		searched := l.pilot.Decisions * textbookSims * l.pilot.Moves / 2 * l.moveWork()
		for i, rival := range append(slices.Clip(s.Rivals), textbook) {
			games := max(work/20/played, leastGames)
			if i == len(s.Rivals) {
				games = work / 2 / searched
			}
			if games < 1 {
				continue // a single game would outlast the check
			}
			o, err := l.measure(g, own, rival, int(min(games, 2000)))
			if err != nil {
				return nil, err
			}
			if o.lead+float64(certainty*o.standardError) < 0 {
				faults = append(faults, l.fault(g, "it "+o.describe(g)+" among "+rival.Name))
			}
		}

		attacker, unit, err := l.attack(g, n, own, attackWork)
		if err != nil {
			return nil, err
		}
		o, err := l.measure(g, attacker, own, int(min(work/5/played, 4000))+1)
		if err != nil {
			return nil, err
		}
		if o.lead-float64(certainty*o.standardError) > mostLead*unit {
			faults = append(faults, l.fault(g, "a rival that has briefly studied it "+o.describe(g)))
		}
	}
	return faults, nil
}

// attack trains a reply to the network. It also returns the payoff that counts as a win.
func (l *lesson) attack(g *engine.Game, n *neural.Network, own neural.Rival, work float64) (_ neural.Rival, unit float64, err error) {
	// One seat learns, and the others only play.
	perDecision := l.decisionWork() * (0.2 + 0.6/float64(g.Players))
	trainer, err := neural.NewTrainer(neural.Config{
		Settings: []neural.Setting{{Game: g, Rivals: []neural.Rival{own}}}, Reply: true, From: n,
		Decisions: int64(min(work/perDecision, attackGames*l.pilot.Decisions)) + 1, Seed: engine.Mix(l.config.Seed, 1), Workers: l.config.Workers,
	})
	if err != nil {
		return neural.Rival{}, 0, err
	}
	err = errors.Join(trainer.Train(l.Ctx, math.MaxInt64, nil), trainer.Close())
	reply := trainer.Network()
	return neural.Rival{Name: "the attack", New: func() (agents.Agent, error) { return reply.NewPlayer(g) }}, reply.Unit(), err
}

func (l *lesson) fault(g *engine.Game, how string) string {
	where := []string{fmt.Sprint(g.Players, " players")}
	for _, name := range slices.Sorted(maps.Keys(g.Rules)) {
		if !slices.ContainsFunc(g.Spec.AllRules(), func(p engine.Param) bool { return p.Name == name && p.Default == g.Rules[name] }) {
			where = append(where, name+"="+g.Rules.Text(name))
		}
	}
	return fmt.Sprintf("The players' network has not learned these rules well: with %s, %s. With learn=3, as in expert:learn=3, it learns three times as long.",
		strings.Join(where, ", "), how)
}

// An outcome is how one seat did at a table of a rival.
type outcome struct {
	payoff        float64
	lead          float64 // over the mean payoff at the table
	standardError float64 // of the lead
}

func (o outcome) describe(g *engine.Game) string {
	if g.Spec.ScoreIsPayoff {
		return fmt.Sprintf("scores %.3g a game (the table's mean is %.3g)", o.payoff, o.payoff-o.lead)
	}
	fair := 100 / float64(g.Players)
	return fmt.Sprintf("wins %.0f%% (a fair share is %.0f%%)", float64(100*o.payoff)+fair, fair)
}

func (l *lesson) measure(g *engine.Game, player, rival neural.Rival, games int) (o outcome, err error) {
	payoffs, err := neural.Duel{Game: g, Player: player, Rival: rival, Seed: engine.Mix(l.config.Seed, 2), Workers: l.config.Workers}.Play(l.Ctx, games)
	if err != nil {
		return o, err
	}
	n, squares := float64(games), 0.0
	for _, p := range payoffs {
		lead := p.Own - p.Mean
		o.payoff, o.lead, squares = o.payoff+p.Own/n, o.lead+lead/n, squares+float64(lead*lead)
	}
	// The spread is taken around 0, so that a few games that all end alike prove nothing.
	o.standardError = math.Sqrt(squares) / n
	if !g.Spec.ScoreIsPayoff {
		fair := 1 / float64(g.Players)
		o.standardError = max(o.standardError, math.Sqrt(fair*(1-fair)/n))
	}
	return o, nil
}
