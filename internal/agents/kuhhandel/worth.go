package kuhhandel

import (
	"github.com/bluffsim/bluffsim/engine"
	kh "github.com/bluffsim/bluffsim/engine/kuhhandel"
)

// A tally is a number of sets and their summed values: the two factors of a score.
type tally struct{ sets, sum int }

// An outlook is where a seat is heading.
type outlook struct {
	// expected takes each card held for a quarter of a set and shares the deck
	// out evenly. It is multiplied by 4 x players, to keep it whole.
	expected tally
	inReach  tally // the open sets that the seat can still get
}

// An appraisal is a board with each seat's outlook, worked out when first
// asked for. It holds for as long as no animal is drawn or changes hands.
type appraisal struct {
	*kh.Board
	worth    [kh.NumAnimals]int
	outlooks [kh.MaxSeats]outlook
	done     engine.SeatSet
}

func newAppraisal(g *engine.Game) (p appraisal) {
	start := g.NewState().(*kh.State)
	for a := range kh.NumAnimals {
		p.worth[a] = start.Worth(a)
	}
	return p
}

func (p *appraisal) reset(b *kh.Board) { p.Board, p.done = b, 0 }

func (p *appraisal) outlook(seat engine.Seat) *outlook {
	if !p.done.Has(seat) {
		p.done |= engine.Only(seat)
		var sets, sum, openSets, openSum int
		herd, deck, players := p.Herd(seat), p.Deck(), p.Players()
		for a, worth := range &p.worth {
			held := herd.Count(kh.Animal(a))
			share := players*held + deck.Count(kh.Animal(a))
			open := min(share, 1) - held/4
			sets, sum = sets+share, sum+share*worth
			openSets, openSum = openSets+open, openSum+open*worth
		}
		p.outlooks[seat] = outlook{tally{sets, sum}, tally{openSets, openSum}}
	}
	return &p.outlooks[seat]
}

func (p *appraisal) share(seat engine.Seat, a kh.Animal) int {
	return p.Players()*p.Holds(seat, a) + p.Deck().Count(a)
}

// gain returns what a whole set adds to a seat's score, times 4 x players: its
// own value for every set, and the others' values once more.
func (p *appraisal) gain(seat engine.Seat, a kh.Animal) float64 {
	t := p.outlook(seat).expected
	return float64(p.worth[a]*(t.sets+4*p.Players()-2*p.share(seat, a)) + t.sum)
}

// gainElsewhere returns about what all other sets in a seat's reach would add.
func (p *appraisal) gainElsewhere(seat engine.Seat, a kh.Animal) float64 {
	o := p.outlook(seat)
	rest := o.inReach
	if p.share(seat, a) > 0 {
		rest = tally{rest.sets - 1, rest.sum - p.worth[a]}
	}
	return float64(rest.sum*(o.expected.sets+4*p.Players()) + rest.sets*o.expected.sum)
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
func (s *style) cardWorth(p *appraisal, seat, rival engine.Seat, cash int) float64 {
	a := p.Animal()
	return s.worth(p, seat, rival, cash, a, cardPart[p.Holds(seat, a)], cardPart[p.Holds(rival, a)])
}

// stakeWorth returns what winning a trade is worth to a seat, in money.
func (s *style) stakeWorth(p *appraisal, seat, rival engine.Seat, cash int, a kh.Animal) float64 {
	mine, theirs := p.Holds(seat, a), p.Holds(rival, a)
	return s.worth(p, seat, rival, cash, a, stakePart[mine][theirs], stakePart[theirs][mine])
}

// worth turns parts of a set, one gained by a seat and one denied to its rival,
// into money. Money scores nothing, so a card is worth its share of all that
// money can still buy, and more to a seat that has plenty. The numbers here and
// in the tables are where greedy settled in play against variants of itself.
func (s *style) worth(p *appraisal, seat, rival engine.Seat, cash int, a kh.Animal, gained, denied float64) float64 {
	points := float64(gained*p.gain(seat, a)) + float64(s.spite*denied*p.gain(rival, a))
	purse := float64(cash)/5 + p.averageCash()
	return 5.9 * purse * points / (1 + p.gainElsewhere(seat, a) + float64(3.2*points))
}

func (p *appraisal) averageCash() float64 { return float64(p.Supply()) / float64(p.Players()) }

// averageCard returns the worth of the average money card in play.
func (p *appraisal) averageCard() float64 {
	cards := 0
	for seat := range engine.Seat(p.Players()) {
		cards += p.MoneyCards(seat)
	}
	return float64(p.Supply()) / float64(max(cards, 1))
}
