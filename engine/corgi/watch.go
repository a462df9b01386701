package corgi

import "github.com/bluffsim/bluffsim/engine"

// The game's own metrics, as indexes into Spec.Metrics.
const (
	betsSettled = iota
	betSize
	betSuccess
	betsStolen
	raisesPerBet
	cardsPerBet
	knockouts
)

var metrics = []engine.Metric{
	betsSettled:  {Name: "bets", Help: "bets that were played out, one a round", Hidden: true},
	betSize:      {Name: "bet_size", Help: "size of the highest bet of a round", Per: "bets"},
	betSuccess:   {Name: "bet_success", Help: "share of rounds in which the bet succeeds", Per: "bets", Share: true},
	betsStolen:   {Name: "bets_stolen", Help: "times in a game that a cat steals the bet"},
	raisesPerBet: {Name: "raises_per_round", Help: "raises after the opening bet of a round", Per: "bets"},
	cardsPerBet:  {Name: "cards_per_round", Help: "cards on the table when the betting opens", Per: "bets"},
	knockouts:    {Name: "knockouts", Help: "seats that lose their last card in a game"},
}

// Watch counts the game's metrics and each seat's bluffs. Most events pass
// through without a branch, as their order is too random to predict.
func (b *rulebook) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	const betting, ending = 1<<Opened | 1<<Raised, 1<<engine.Scored | 1<<Discarded | 1<<Spared
	var (
		seen, settled [16]int32 // events by kind: so far, and in finished rounds
		piles         [engine.MaxSeats]Pile
		bluffed       [engine.MaxSeats]int32 // in this round
		highest       int32
	)
	for i := range events {
		e := &events[i]
		kind, seat := e.Kind&15, e.Seat&7
		seen[kind]++
		pile := piles[seat]
		if pushed := pile.Push(Card(e.Detail)); kind == Placed {
			pile = pushed
		}
		piles[seat] = pile
		if 1<<kind&(betting|ending) == 0 {
			continue
		}
		if 1<<kind&betting != 0 {
			highest = e.N
			bluffs[seat].Chances++
			if b.rules.Doomed(pile, int(e.N)) {
				bluffs[seat].Made++
				bluffed[seat]++
			}
			continue
		}
		if kind == engine.Scored && e.Detail == 0 { // a fine, and the round goes on
			continue
		}
		if kind == Discarded {
			bluffed[seat] = 0
			for other := range bluffs {
				bluffs[other].Paid += bluffed[other]
			}
		}
		metrics[betSize] += highest
		settled[Raised], settled[Placed] = seen[Raised], seen[Placed]
		clear(piles[:])
		clear(bluffed[:])
	}
	successes := seen[engine.Scored] - seen[Fined]
	metrics[betsSettled] += successes + seen[Discarded] + seen[Spared]
	metrics[betSuccess] += successes
	metrics[betsStolen] += seen[Stole]
	metrics[raisesPerBet] += settled[Raised]
	metrics[cardsPerBet] += settled[Placed]
	metrics[knockouts] += seen[engine.KnockedOut]
}
