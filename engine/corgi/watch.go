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

// Watch counts the game's metrics and each seat's bluffs, forced bets included.
func (b *rulebook) Watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs) {
	var unused [engine.MaxSeats]engine.Outcomes
	b.watch(events, metrics, bluffs, unused[:], true)
}

// Judge leaves out the bet that a seat with an empty hand must open.
func (b *rulebook) Judge(events []engine.Event, metrics []int32, bluffs []engine.Bluffs, outcomes []engine.Outcomes) {
	b.watch(events, metrics, bluffs, outcomes, false)
}

func (*rulebook) JudgedBluff() string {
	return "a bet or raise that the bettor's own butt is sure to fail, out of all bets and raises that an empty hand did not force; " +
		"it pays when that round's bet fails for another seat, and costs when it fails for the bluffer"
}

// A kindSet is a set of kinds of event. One test of it lets most events pass
// without the branches of a switch, which random play would mispredict.
type kindSet uint16

const (
	betting  kindSet = 1<<Opened | 1<<Raised
	settling kindSet = 1<<engine.Scored | 1<<Discarded | 1<<Spared
)

func (s kindSet) has(kind engine.Kind) bool { return 1<<kind&s != 0 }

func (b *rulebook) watch(events []engine.Event, metrics []int32, bluffs []engine.Bluffs, outcomes []engine.Outcomes, countForced bool) {
	var (
		seen, settled [16]int32 // events by kind: so far, and in finished rounds
		lost          [engine.MaxSeats]int
		round         struct {
			piles           [engine.MaxSeats]Pile
			bluffed, honest [engine.MaxSeats]int16 // bets and raises
		}
		highest int32
	)
	deck := b.rules.Deck.Len()
	for i := range events {
		e := &events[i]
		kind, seat := e.Kind%16, uint8(e.Seat)%engine.MaxSeats // in range, so that indexing needs no check
		seen[kind]++
		pile := round.piles[seat]
		if pushed := pile.Push(Card(e.Detail)); kind == Placed {
			pile = pushed
		}
		round.piles[seat] = pile
		switch {
		case !(betting | settling).has(kind):
		case betting.has(kind):
			highest = e.N
			if emptyHand := pile.Len() == deck-lost[seat]; both(kind == Opened, emptyHand) && !countForced {
				continue
			}
			bluffs[seat].Chances++
			if b.rules.Doomed(pile, int(e.N)) {
				bluffs[seat].Made++
				round.bluffed[seat]++
			} else {
				round.honest[seat]++
			}
		case kind == engine.Scored && e.Detail == 0: // a fine, after which the round goes on
		default:
			if kind != engine.Scored { // the bet has failed
				lost[seat] += int(bit(kind == Discarded))
				outcomes[seat].BluffsCost += int32(round.bluffed[seat])
				round.bluffed[seat], round.honest[seat] = 0, 0
				for other := range bluffs {
					bluffs[other].Paid += int32(round.bluffed[other])
					outcomes[other].HonestPaid += int32(round.honest[other])
				}
			}
			metrics[betSize] += highest
			settled[Raised], settled[Placed] = seen[Raised], seen[Placed]
			clear(round.piles[:])
			clear(round.bluffed[:])
			clear(round.honest[:])
		}
	}
	successes := seen[engine.Scored] - seen[Fined]
	metrics[betsSettled] += successes + seen[Discarded] + seen[Spared]
	metrics[betSuccess] += successes
	metrics[betsStolen] += seen[Stole]
	metrics[raisesPerBet] += settled[Raised]
	metrics[cardsPerBet] += settled[Placed]
	metrics[knockouts] += seen[engine.KnockedOut]
}
