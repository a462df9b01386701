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
	w := watch{rules: &b.rules, metrics: metrics, bluffs: bluffs, outcomes: unused[:], countForced: true}
	w.follow(events)
}

// Judge leaves out the bet that a seat with an empty hand must open.
func (b *rulebook) Judge(events []engine.Event, metrics []int32, bluffs []engine.Bluffs, outcomes []engine.Outcomes) {
	w := watch{rules: &b.rules, metrics: metrics, bluffs: bluffs, outcomes: outcomes}
	w.follow(events)
}

func (*rulebook) JudgedBluff() string {
	return "a bet or raise that the bettor's own butt is sure to fail, out of all bets and raises that an empty hand did not force; " +
		"it pays when that round's bet fails for another seat, and costs when it fails for the bluffer"
}

// A watch follows the events of one game.
type watch struct {
	rules       *Rules
	metrics     []int32
	bluffs      []engine.Bluffs
	outcomes    []engine.Outcomes
	countForced bool

	lost  [engine.MaxSeats]uint8 // cards
	round round
}

// A round is what a watch knows of the one under way.
type round struct {
	piles              [engine.MaxSeats]Pile
	bluffed, honest    [engine.MaxSeats]int16 // bets and raises
	cards, raises, bet int32
}

// matters lets most events pass on one test, and not the several of a switch,
// which random play would mispredict.
var matters = [256]bool{engine.RoundBegan: true, Opened: true, Raised: true, Stole: true, engine.Scored: true, Discarded: true, Spared: true}

func (w *watch) follow(events []engine.Event) {
	for i := 0; i < len(events); i++ {
		if !matters[events[i].Kind] {
			continue
		}
		switch e := &events[i]; {
		case e.Kind == Opened || e.Kind == Raised:
			w.bet(e)
		case e.Kind == engine.RoundBegan:
			i += w.begin(events[i+1:])
		case e.Kind == Stole:
			w.metrics[betsStolen]++
		case e.Kind != engine.Scored:
			w.fail(e)
		case e.Detail > 0: // and so no fine
			w.metrics[betSuccess]++
			w.settle()
		}
	}
}

// begin starts a round with the cards that are placed, and returns their number.
func (w *watch) begin(events []engine.Event) (placed int) {
	w.round = round{}
	for ; placed < len(events) && events[placed].Kind == Placed; placed++ {
		pile := &w.round.piles[events[placed].Seat]
		*pile = pile.Push(Card(events[placed].Detail))
	}
	w.round.cards = int32(placed)
	return placed
}

func (w *watch) bet(e *engine.Event) {
	pile := w.round.piles[e.Seat]
	w.round.bet = e.N
	w.round.raises += int32(bit(e.Kind == Raised))
	if emptyHand := pile.Len()+int(w.lost[e.Seat]) == w.rules.Deck.Len(); emptyHand && e.Kind == Opened && !w.countForced {
		return
	}
	bluff := bit(w.rules.Doomed(pile, int(e.N)))
	w.bluffs[e.Seat].Chances++
	w.bluffs[e.Seat].Made += int32(bluff)
	w.round.bluffed[e.Seat] += int16(bluff)
	w.round.honest[e.Seat] += int16(1 - bluff)
}

// fail takes the Discarded or Spared that ends a round.
func (w *watch) fail(e *engine.Event) {
	holder := e.Seat
	if w.lost[holder] += bit(e.Kind == Discarded); int(w.lost[holder]) == w.rules.Deck.Len() {
		w.metrics[knockouts]++
	}
	w.outcomes[holder].BluffsCost += int32(w.round.bluffed[holder])
	w.round.bluffed[holder], w.round.honest[holder] = 0, 0
	for seat := range w.bluffs {
		w.bluffs[seat].Paid += int32(w.round.bluffed[seat])
		w.outcomes[seat].HonestPaid += int32(w.round.honest[seat])
	}
	w.settle()
}

func (w *watch) settle() {
	w.metrics[betsSettled]++
	w.metrics[betSize] += w.round.bet
	w.metrics[raisesPerBet] += w.round.raises
	w.metrics[cardsPerBet] += w.round.cards
}
