package kuhhandel

import "github.com/bluffsim/bluffsim/engine"

// A Phase says what is to be decided.
type Phase uint8

// The phases of a turn.
const (
	Choosing  Phase = iota // the active seat plays auction or trade
	Drawing                // chance turns up an animal
	Bidding                // a bidder plays pass or bid
	Selling                // the auctioneer plays sell or buy
	Offering               // the challenger plays offer
	Answering              // the defender plays accept or counter
	Over
)

var phaseNames = [...]string{"choosing", "drawing", "bidding", "selling", "offering", "answering", "over"}

func (p Phase) String() string { return phaseNames[p] }

// A Board is all of a position that every seat can see.
type Board struct {
	rules *rules
	deck  Herd
	herds [maxSeats]Herd
	swaps [NumAnimals]uint32
	cards [maxSeats]uint16 // money cards, those in an offer included

	offered  uint16 // cards in the offer on the table
	supply   int32  // the worth of all the money in play
	bid      int32
	deckSize uint8

	phase    Phase
	turn     engine.Seat
	active   engine.Seat
	rival    engine.Seat
	animal   Animal
	passed   engine.SeatSet
	excluded engine.SeatSet
	tied     bool
	started  bool // the first turn has been announced
	limited  bool // the swap limit has decided a trade
}

// Players returns the number of seats.
func (b *Board) Players() int { return b.rules.players }

// Animals returns how many kinds of animal are played: the last so many.
func (b *Board) Animals() int { return b.rules.animals }

// HeadStart returns the extra money that a seat started with.
func (b *Board) HeadStart(seat engine.Seat) Money { return b.rules.headStart[seat] }

// Worth returns what a complete set of an animal is worth.
func (b *Board) Worth(a Animal) int { return b.rules.worth[a] }

// Phase returns what is to be decided.
func (b *Board) Phase() Phase { return b.phase }

// Turn returns the seat to move, engine.Chance or engine.Nobody.
func (b *Board) Turn() engine.Seat { return b.turn }

// Active returns the seat whose turn it is: the auctioneer or the challenger.
func (b *Board) Active() engine.Seat { return b.active }

// Rival returns the top bidder or the defender, or engine.Nobody.
func (b *Board) Rival() engine.Seat { return b.rival }

// Animal returns the animal that is being auctioned or traded.
func (b *Board) Animal() Animal { return b.animal }

// TopBid returns the highest bid so far, or 0.
func (b *Board) TopBid() int { return int(b.bid) }

// Bidders returns the seats that may yet bid for this card, and the top bidder.
func (b *Board) Bidders() engine.SeatSet {
	bidders := b.rules.seats &^ b.excluded & engine.AllBut(b.active)
	if b.rules.finalPass {
		bidders &^= b.passed
	}
	return bidders
}

// Offered returns how many cards lie face down in the challenger's offer.
func (b *Board) Offered() int { return int(b.offered) }

// Tied reports whether this trade has been tied once.
func (b *Board) Tied() bool { return b.tied }

// Holds returns how many cards of an animal a seat has.
func (b *Board) Holds(seat engine.Seat, a Animal) int { return b.herds[seat].Count(a) }

// Herd returns all of a seat's animals.
func (b *Board) Herd(seat engine.Seat) Herd { return b.herds[seat] }

// Deck returns the animals that are yet to be drawn.
func (b *Board) Deck() Herd { return b.deck }

// DeckSize returns how many cards are yet to be drawn.
func (b *Board) DeckSize() int { return int(b.deckSize) }

// MoneyCards returns how many money cards a seat has, its offer included.
func (b *Board) MoneyCards(seat engine.Seat) int { return int(b.cards[seat]) }

// Supply returns the worth of all the money that the seats hold.
func (b *Board) Supply() int { return int(b.supply) }

// Swaps returns how often a single of this animal has beaten a pair.
func (b *Board) Swaps(a Animal) int { return int(b.swaps[a]) }

// stake returns how many cards of an animal winner would take from loser in a trade.
func (b *Board) stake(winner, loser engine.Seat, a Animal) int {
	won, lost := b.Holds(winner, a), b.Holds(loser, a)
	if lost == 2 && (won == 2 || won == 1 && b.Swaps(a) >= b.rules.swapLimit) {
		return 2
	}
	return 1
}

// Score returns the sum of a seat's complete sets times their number.
func (b *Board) Score(seat engine.Seat) int {
	sum, sets := 0, 0
	for left := b.herds[seat].complete(); left != 0; left &= left - 1 {
		sum += b.Worth(left.first())
		sets++
	}
	return sum * sets
}

// shared has one card of each animal that the active seat could trade with another.
func (b *Board) shared(other engine.Seat) Herd {
	if other == b.active {
		return 0
	}
	return b.herds[b.active].partial() & b.herds[other].partial()
}
