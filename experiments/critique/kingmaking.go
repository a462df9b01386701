package critique

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

const (
	lastChoices = 3 // that are tried, of those who think that they have lost
	triedMoves  = 4 // of each such choice
	// A move settles the game if the same seats win all but one of so many play-outs.
	playOuts = 12
)

// kingmaking counts the games in which a player who cannot win picks the winner.
func (e *exam) kingmaking() ([]suspicion, error) {
	const step, mark, mostGames = "looking for kingmakers", 0.4, 1000
	if e.game.Players == 2 || e.game.Spec.ScoreIsPayoff {
		return nil, nil
	}
	type count struct {
		Share results.Estimate
		Moves []engine.Move
	}
	c, err := remember(e, step, func() (c count, err error) {
		n, err := e.player()
		if err != nil {
			return c, err
		}
		games, err := e.games(e.playing() / 20)
		if err != nil {
			return c, err
		}
		found, err := each(e, step, min(games, mostGames), allOf(playing(n, e.game)), findKingmaker)
		var share results.Ratio
		for _, moves := range found {
			if share.Add(int64(min(len(moves), 1)), 1); c.Moves == nil {
				c.Moves = moves
			}
		}
		c.Share = share.Share(1, results.Alpha)
		return c, err
	})
	if err != nil {
		return nil, err
	}
	if e.figures.Kingmaking = &c.Share; c.Share.Mean <= mark {
		return nil, nil
	}
	return []suspicion{{Sure: c.Share.CI[0] > mark, Moves: c.Moves, Fault: Fault{
		Fault: design.Fault{
			Kind: "kingmaking", Severity: design.Poor, Claim: "A player who cannot win often picks the winner",
			Evidence: "that happens in " + percent(c.Share) + " of games",
		},
		Cause: "Late in the game, a player with nothing to gain can still help or hurt a rival of their choice.",
	}}}, nil
}

// A hopeless choice is one whose seat gives itself under a third of a fair share.
type hopeless struct {
	after int // so many moves
	seat  engine.Seat
	odds  []agents.Odds
}

// findKingmaker plays a game, and returns its moves if it had a kingmaker.
func findKingmaker(t *table, _ int, seed uint64) ([]engine.Move, error) {
	var choices []hopeless
	err := t.run(seed, 0, func(v engine.View) {
		if thought := t.thought(v.Seat()); thought.Value < 1/float64(3*t.game.Players) {
			choices = append(choices, hopeless{len(t.moves), v.Seat(), slices.Clone(thought.Odds)})
		}
	})
	if err != nil {
		return nil, err
	}
	moves := slices.Clone(t.moves)
	for _, c := range choices[max(len(choices)-lastChoices, 0):] {
		slices.SortStableFunc(c.odds, func(a, b agents.Odds) int { return cmp.Compare(b.Chance, a.Chance) })
		var crowned []engine.SeatSet
		for _, o := range c.odds[:min(len(c.odds), triedMoves)] {
			winners, hadChance, err := t.settles(append(moves[:c.after:c.after], o.Move), c.seat, engine.Mix(seed, uint64(o.Move)))
			if err != nil {
				return nil, err
			}
			if hadChance {
				crowned = nil
				break
			}
			if winners != 0 {
				crowned = append(crowned, winners)
			}
		}
		if slices.ContainsFunc(crowned, func(w engine.SeatSet) bool { return w&crowned[0] == 0 }) {
			return moves, nil
		}
	}
	return nil, nil
}

// settles plays a game out from some moves, again and again. It returns the seats that
// nearly always win, if there are such, and whether the mover ever did.
func (t *table) settles(moves []engine.Move, mover engine.Seat, seed uint64) (_ engine.SeatSet, hadChance bool, err error) {
	var wins [1 << engine.MaxSeats]int
	var most engine.SeatSet
	for i := range playOuts {
		if err := t.start(engine.Mix(seed, uint64(i)), 0); err != nil {
			return 0, false, err
		}
		t.play(moves...)
		if err := t.finish(nil); err != nil {
			return 0, false, err
		}
		winners, _ := t.State().Result()
		if wins[winners]++; wins[winners] > wins[most] {
			most = winners
		}
		if winners.Has(mover) || wins[most] < i {
			return 0, winners.Has(mover), nil
		}
	}
	return most, false, nil
}
