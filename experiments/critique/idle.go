package critique

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A player loses nothing by a ban if the estimate and the interval lie below these, in
// points of wins. Never bluffing in Kuhn poker costs 1.1.
const noLoss, noLossAtMost = 0.4, 1.5

// mostLearnedBans is how many cards and moves a table learns to do without.
const mostLearnedBans = 4

// withBan measures what a ban costs, and suspects a fault unless that surely is something.
func (e *exam) withBan(s *survey, u use, f Fault) ([]suspicion, error) {
	t, err := e.learnBan(u.Ban)
	if err != nil {
		return nil, err
	}
	loss := t.Lead.Negated()
	e.figures.Bans = append(e.figures.Bans, Ban{Without: u.Ban.String(), Used: results.Round(u.rate()), Loss: loss, Learned: true})
	if loss.Mean >= noLoss*s.Point && loss.CI[0] > 0 {
		return nil, nil
	}
	f.Severity, f.Evidence = design.Poor, "a player who has learned to do without "+e.figures.change(t.Lead)
	// A player whom a ban helps by a point has not learned the game, and proves nothing.
	sure := loss.Mean > -s.Point && loss.Mean < noLoss*s.Point && loss.CI[1] < noLossAtMost*s.Point
	return []suspicion{{Fault: f, Moves: t.Won, Sure: sure}}, nil
}

// bluffing finds a game of bluffing in which that is worth nothing.
func (e *exam) bluffing() ([]suspicion, error) {
	book, saysBluffs := e.game.Rulebook.(engine.Advisable)
	s, err := e.survey()
	if err != nil || !saysBluffs || e.game.Spec.Bluff == "" {
		return nil, err
	}
	f := Fault{Fault: design.Fault{Kind: "bluffing-idle", Severity: design.Poor, Claim: "There is nothing to bluff about"}}
	at := slices.IndexFunc(s.Uses, func(u use) bool { return u.Ban == neverBluff })
	switch {
	case book.Words().NoSecrets:
		f.Evidence, f.Cause = "no player ever knows anything that another does not", "Every zone is seen by all or by nobody."
	case at < 0:
		f.Evidence = fmt.Sprintf("in %s, no player had the choice between a bluff and an honest move", results.Plural(int64(s.Watched), "game"))
		f.Cause = "The cards or the rules rule out what the game calls a bluff, or force it."
	default:
		f.Claim, f.Cause = "Bluffing does not matter", "Rivals need not believe a bluff, or can do nothing about one, so it earns no more than honest play."
		if s.Uses[at].shunned() {
			f.Cause = "A bluff is too cheap to call, or too dear when it is caught, so good players hardly try one."
		}
		return e.withBan(s, s.Uses[at], f)
	}
	return []suspicion{{Fault: f, Sure: true, Moves: s.First}}, nil
}

// idleness finds cards and moves that a player does as well without. Each is first banned
// for the player as it stands, and the table learns only those bans that then cost little.
func (e *exam) idleness() (all []suspicion, err error) {
	const mayRecover = 1 // points
	s, err := e.survey()
	if err != nil {
		return nil, err
	}
	var focused, others []use
	for _, u := range s.Uses {
		if slices.ContainsFunc(e.focus, suspicion{Fault: idleFault(u)}.matches) {
			focused = append(focused, u)
		} else if !e.onlyFocus && s.mayBeIdle(u) {
			others = append(others, u)
		}
	}
	for _, old := range e.focus { // a change that never lets it be played has not mended it
		if old.isIdle() && !slices.ContainsFunc(focused, func(u use) bool { return old.same(idleFault(u)) }) {
			all = append(all, suspicion{Fault: old.Fault})
		}
	}
	learned := 0
	for _, u := range append(focused, others[:min(len(others), 6*mostLearnedBans)]...) {
		t, err := e.tryBan(u.Ban)
		if err != nil {
			return nil, err
		}
		if loss := t.Lead.Negated(); loss.CI[0] > mayRecover*s.Point || learned == mostLearnedBans {
			e.figures.Bans = append(e.figures.Bans, Ban{Without: u.Ban.String(), Used: results.Round(u.rate()), Loss: loss})
			continue
		}
		found, err := e.withBan(s, u, idleFault(u))
		if err != nil {
			return nil, err
		}
		all, learned = append(all, found...), learned+1
	}
	return all, nil
}

func (f Fault) isIdle() bool { return strings.HasPrefix(f.Kind, "idle-") }

func idleFault(u use) Fault {
	f := Fault{Fault: design.Fault{Kind: "idle-move", Claim: fmt.Sprintf("The move %s is idle", u.Ban)}, Subject: u.Ban.Verb}
	if u.Ban.Card != "" {
		f.Kind, f.Subject, f.Claim = "idle-card", u.Ban.Card, fmt.Sprintf("The card %s is idle, as nobody needs %s", u.Ban.Card, u.Ban)
	}
	f.Cause = fmt.Sprintf("Good players choose it in %.0f%% of their chances, but another move always does as well.", 100*u.rate())
	if u.shunned() {
		f.Cause = fmt.Sprintf("It costs too much for what it gives: good players choose it in %.1f%% of their chances.", 100*u.rate())
	}
	return f
}
