package corgi

import (
	"math"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/heuristic"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// thiefMakes is the chance that a cat's owner completes a bet that the table allows.
const thiefMakes = 0.5

// A style is what tells the scripted players apart.
type style struct {
	trap     float64 // chance of laying a butt
	patience float64 // usual successes that a bet must be worth to end the placing
	bluff    float64 // chance of betting when its own butt would fail the bet
	fear     float64 // weight on losing a card
	risk     float64 // highest chance of losing a card that it accepts
}

// A player looks one step ahead: it values a bet as if nobody will raise it.
type player struct {
	style
	worth worth
	piles guesses
	odds  []agents.Odds
}

func (p *player) Move(v engine.View, r *engine.Rand) (engine.Move, error) {
	p.odds = p.Odds(v, p.odds[:0])
	x := r.Float64()
	for _, o := range p.odds[1:] {
		if x -= o.Chance; x < 0 {
			return o.Move, nil
		}
	}
	return p.odds[0].Move, nil
}

func (p *player) Odds(view engine.View, buf []agents.Odds) []agents.Odds {
	v := view.(*corgi.View)
	switch v.Phase() {
	case corgi.Placing:
		return p.open(v, buf)
	case corgi.Bidding:
		return p.raise(v, buf)
	case corgi.Flipping:
		return p.flip(v, buf)
	}
	return add(buf, corgi.Discard(heuristic.Spare(owned(v))), 1)
}

func add(buf []agents.Odds, m engine.Move, chance float64) []agents.Odds {
	if chance > 0 {
		buf = append(buf, agents.Odds{Move: m, Chance: chance})
	}
	return buf
}

// open makes the best bet if that is worth enough, and lays a card if not.
func (p *player) open(v *corgi.View, buf []agents.Odds) []agents.Odds {
	own := v.Own()
	if own.Pile == 0 {
		return p.lay(own.Hand, 1, buf)
	}
	if p.worth.rules.Doomed(own.Pile, 1) {
		if own.Hand == 0 {
			return add(buf, corgi.Bet(1), 1)
		}
		return p.lay(own.Hand, 1-p.bluff, add(buf, corgi.Bet(1), p.bluff))
	}
	p.piles.update(v)
	if bet, value := p.bestBet(v); own.Hand == 0 || bet > 0 && value > p.patience*p.worth.usual {
		return add(buf, corgi.Bet(max(bet, 1)), 1)
	}
	return p.lay(own.Hand, 1, buf)
}

// lay shares a chance among the cards in hand. A cat goes down only when no
// face is left, since it does not count toward a bet.
func (p *player) lay(hand corgi.Cards, chance float64, buf []agents.Odds) []agents.Odds {
	safe, trap := corgi.Face, float64(chance*p.trap)
	if hand.Count(corgi.Face) == 0 {
		safe = corgi.Cat
	}
	switch {
	case hand.Count(corgi.Butt) == 0:
		trap = 0
	case hand.Count(safe) == 0:
		trap = chance
	}
	return add(add(buf, corgi.Place(safe), chance-trap), corgi.Place(corgi.Butt), trap)
}

// raise makes the best bet if that beats letting the holder try theirs.
func (p *player) raise(v *corgi.View, buf []agents.Odds) []agents.Odds {
	if next := v.Bet() + 1; p.worth.rules.Doomed(v.Own().Pile, next) {
		if next == v.OnTable() {
			return add(buf, corgi.Pass, 1) // nobody could raise a bluff
		}
		return add(add(buf, corgi.Pass, 1-p.bluff), corgi.Bet(next), p.bluff)
	}
	p.piles.update(v)
	passing := p.passing(v)
	if bet, value := p.bestBet(v); bet > 0 && value > passing {
		return add(buf, corgi.Bet(bet), 1)
	}
	return add(buf, corgi.Pass, 1)
}

// bestBet returns the honest bet of the highest value, or 0 if there is none.
// It plays the flips through: its own safe faces, then always the best
// pile, which uses the guesses up.
func (p *player) bestBet(v *corgi.View) (best int, value float64) {
	seat, own := v.Seat(), v.Own().Pile
	safe, loss := heuristic.SafeFaces(own), float64(p.fear*p.worth.loss(&v.Board, seat))
	most, race := v.OnTable(), p.worth.race(&v.Board, seat)
	if p.worth.rules.Doomed(own, safe+1) {
		most = safe
	}
	rank := math.Inf(-1)
	going, failed, stolen, thief := 1.0, 0.0, 0.0, seat
	for bet := 1; bet <= most; bet++ {
		if bet > safe {
			safest := p.piles.safest()
			if safest == 0 {
				break
			}
			thief = safest.After(seat) // clockwise, so that no seat number is special
			pile := &p.piles[thief]
			failed += float64(going * pile.top[corgi.Butt])
			stolen += float64(going * pile.top[corgi.Cat])
			going = float64(going * pile.top[corgi.Face])
			pile.dropFace()
		}
		if failed > p.risk {
			break
		}
		if bet <= v.Bet() {
			continue
		}
		x := float64(going*p.worth.gain(race, bet)) - float64(failed*loss)
		if stolen > 0 {
			// The thief is short of a card unless the table has one to spare.
			makes := float64(thiefMakes * float64(min(v.OnTable()-bet-(own.Len()-safe), 1)))
			x -= float64(stolen * p.outcome(v, thief, bet, makes))
		}
		// Where a higher bet wins no more, its point is that it is harder to outbid.
		ranked := x
		if p.worth.rules.OneBone && x > 0 {
			ranked = x * float64(bet)
		}
		if ranked > rank {
			best, value, rank = bet, x, ranked
		}
	}
	return best, value
}

// passing returns the value of leaving the bet with its holder, who is taken
// to flip their own pile first and then the others' evenly.
func (p *player) passing(v *corgi.View) float64 {
	holder, rivals := v.Holder(), float64(v.Live().Len()-1)
	own := 1 - p.piles[holder].top[corgi.Butt]
	makes, need := own, v.Bet()-v.Height(holder)
	if need > 0 {
		others := float64(v.OnTable() - v.Height(holder) - v.Height(v.Seat()))
		mine := min(float64(need)/rivals, float64(v.Height(v.Seat())))
		mine = max(mine, float64(need)-others)
		blocked := min(max(mine-float64(heuristic.SafeFaces(v.Own().Pile)), 0), 1)
		makes = float64(makes*(1-blocked)) / (1 + float64(0.5*(float64(need)-mine)))
	}
	return -p.outcome(v, holder, v.Bet(), makes)
}

// outcome is what it costs the viewer that a rival tries a bet which succeeds
// with some chance. All the other seats share that cost.
func (p *player) outcome(v *corgi.View, rival engine.Seat, bet int, makes float64) float64 {
	gain, loss := p.worth.gain(p.worth.race(&v.Board, rival), bet), p.worth.loss(&v.Board, rival)
	if p.worth.rules.KnockoutEnds && v.Owned(rival) == 1 && p.worth.rules.Keep == 0 && !heuristic.Leads(&v.Board, v.Seat(), rival) {
		loss = -loss // the rival's failure would end the game with the viewer behind
	}
	return (float64(makes*gain) - float64((1-makes)*loss)) / float64(v.Live().Len()-1)
}

// flip takes its own safe faces first, and then picks evenly among the piles
// that are least likely to fail.
func (p *player) flip(v *corgi.View, buf []agents.Odds) []agents.Odds {
	if v.NumMoves() == 1 {
		return add(buf, v.MoveAt(0), 1)
	}
	if heuristic.SafeFaces(v.Own().Pile) > 0 {
		return add(buf, corgi.Flip(v.Seat()), 1)
	}
	p.piles.update(v)
	best := p.piles.safest()
	for i := range best.Len() {
		buf = add(buf, corgi.Flip(best.At(i)), 1/float64(best.Len()))
	}
	return buf
}
