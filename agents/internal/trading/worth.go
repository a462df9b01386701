package trading

import (
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// A tally is a number of sets and their summed values: the two factors of a score.
type tally struct{ sets, sum int }

func (t *tally) add(sets, worth int) { t.sets, t.sum = t.sets+sets, t.sum+sets*worth }

// An outlook is where a seat with this herd is heading, while this is the deck.
type outlook struct {
	herd, deck kh.Herd
	// expected takes each card held for a quarter of a set and shares the deck
	// out evenly. It is multiplied by 4 x players, to keep it whole.
	expected tally
	inReach  tally // the open sets that the seat can still get
}

// An Appraisal is a board with the outlooks last worked out, which most moves
// leave as they are.
type Appraisal struct {
	*kh.Board
	outlooks [engine.MaxSeats]outlook
}

func (p *Appraisal) outlook(seat engine.Seat) *outlook {
	o := &p.outlooks[seat]
	if o.herd != p.Herd(seat) || o.deck != p.Deck() {
		o.update(p.Board, seat)
	}
	return o
}

// update counts again the animals that have moved, which is seldom more than two.
func (o *outlook) update(b *kh.Board, seat engine.Seat) {
	herd, deck, players := b.Herd(seat), b.Deck(), b.Players()
	for moved := uint64((herd ^ o.herd) | (deck ^ o.deck)); moved != 0; {
		a := kh.Animal(bits.TrailingZeros64(moved) / 4)
		moved &^= 15 << (4 * a & 63)
		was, is := players*o.herd.Count(a)+o.deck.Count(a), players*herd.Count(a)+deck.Count(a)
		o.expected.add(is-was, b.Worth(a))
		o.inReach.add(min(is, 1)-herd.Count(a)/4-min(was, 1)+o.herd.Count(a)/4, b.Worth(a))
	}
	o.herd, o.deck = herd, deck
}

// gain returns what a whole set adds to the seat's score: the set's
// own value for every set, and the others' values once more. It also returns
// about what all the other sets in reach would add. Both are scaled as expected is.
func (o *outlook) gain(b *kh.Board, a kh.Animal) (this, others float64) {
	worth, share := b.Worth(a), b.Players()*o.herd.Count(a)+o.deck.Count(a)
	sets, rest := o.expected.sets+4*b.Players(), o.inReach
	if share > 0 {
		rest = tally{rest.sets - 1, rest.sum - worth}
	}
	return float64(worth*(sets-2*share) + o.expected.sum), float64(rest.sum*sets + rest.sets*o.expected.sum)
}

// cardPart is the part of a set that one more card counts for, by how many the
// seat holds. The first counts most, as it is the ticket to that animal's
// trades, and even a lost trade pays.
var cardPart = [4]float64{1.1, 0.73, 0.22, 0.24}

// stakePart is the part of a set that lies between winning and losing a trade,
// by how many cards the seat and its rival hold.
var stakePart = [4][4]float64{
	1: {1: 0.25, 2: 0.25, 3: 0.25},
	2: {1: 0.47, 2: 1},
	3: {1: 0.75},
}

// cardWorth returns what the card at auction is worth to a seat, in money, if a
// rival would otherwise get it.
func (s *Style) cardWorth(p *Appraisal, seat, rival engine.Seat, cash int) float64 {
	a := p.Animal()
	return s.worth(p, seat, rival, cash, a, cardPart[p.Holds(seat, a)], cardPart[p.Holds(rival, a)])
}

// stakeWorth returns what winning a trade is worth to a seat, in money.
func (s *Style) stakeWorth(p *Appraisal, seat, rival engine.Seat, cash int, a kh.Animal) float64 {
	mine, theirs := p.Holds(seat, a), p.Holds(rival, a)
	return s.worth(p, seat, rival, cash, a, stakePart[mine][theirs], stakePart[theirs][mine])
}

// worth turns parts of a set, one gained by a seat and one denied to its rival,
// into money. Money scores nothing, so a card is worth its share of all that
// money can still buy, and more to a seat that has plenty. The numbers here and
// in the tables are where greedy settled in play against variants of itself.
func (s *Style) worth(p *Appraisal, seat, rival engine.Seat, cash int, a kh.Animal, gained, denied float64) float64 {
	mine, elsewhere := p.outlook(seat).gain(p.Board, a)
	theirs, _ := p.outlook(rival).gain(p.Board, a)
	points := float64(gained*mine) + float64(s.spite*denied*theirs)
	// The purse is a fifth of the seat's money and an average seat's, with one division for all.
	purse, scale := float64(cash*p.Players()+5*p.Supply()), float64(5*p.Players())
	return 5.9 * purse * points / (scale * (1 + elsewhere + float64(3.2*points)))
}

func (p *Appraisal) averageCash() float64 { return float64(p.Supply()) / float64(p.Players()) }

// averageCard returns the worth of the average money card in play.
func (p *Appraisal) averageCard() float64 {
	cards := 0
	for seat := range engine.Seat(p.Players()) {
		cards += p.MoneyCards(seat)
	}
	return float64(p.Supply()) / float64(max(cards, 1))
}
