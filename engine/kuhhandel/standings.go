package kuhhandel

import (
	"math"

	"github.com/bluffsim/bluffsim/engine"
)

func (*rules) Points() string { return "prospects (a score that also counts open sets and money)" }

// A stock is some animal cards: their number, and the sum of their sets' values.
type stock struct{ n, worth int }

func (c *stock) add(n, worth int) { c.n, c.worth = c.n+n, c.worth+n*worth }

// prospects is all that goes into the standings.
type prospects struct {
	herds          [maxSeats]Herd
	complete, open [maxSeats]stock
	money          [maxSeats]int
}

// Standings gives the seats' prospects after every lap of as many turns as there
// are seats, and at the end.
//
// Prospects are a score in which a card is a quarter of a set. The cards of an
// open set may yet change hands, so only three quarters of each count for its
// holder, and the rest is shared out by money. Without that a seat that had
// spent all would lead.
func (r *rules) Standings(events []engine.Event, buf []engine.Standing) []engine.Standing {
	var (
		p            prospects
		price        int // what the challenger gives, less what it gets back
		challenger   engine.Seat
		turns, clock int // since the last standing, and since the start
	)
	for seat := range r.players {
		p.money[seat] = (r.start + r.headStart[seat]).Total()
	}
	for i := range events {
		e := &events[i]
		if clock += eventTypes[e.Kind].Seconds; e.Kind == bidEvent || e.Kind == passEvent { // most are
			continue
		}
		switch e.Kind {
		case donkeyEvent:
			for seat := range r.players {
				p.money[seat] += Money(e.Detail).Total()
			}
		case payEvent:
			p.pay(e.Seat, e.Other, Money(e.Detail).Total())
		case offerEvent:
			challenger, price = e.Seat, Money(e.Detail).Total()
		case counterEvent:
			price -= Money(e.Detail).Total()
		case takeEvent:
			p.gain(r, e.Seat, Animal(e.Detail), 1)
		case winEvent:
			p.pay(challenger, e.Seat+e.Other-challenger, price)
			p.gain(r, e.Other, Animal(e.Detail), -int(e.N))
			p.gain(r, e.Seat, Animal(e.Detail), int(e.N))
		case engine.RoundBegan:
			if turns == r.players {
				turns, buf = 0, append(buf, engine.Standing{Seconds: clock, Points: p.points(r.players)})
			}
			turns++
		}
	}
	return append(buf, engine.Standing{Seconds: clock, Points: p.points(r.players)})
}

func (p *prospects) pay(from, to engine.Seat, amount int) {
	p.money[from] -= amount
	p.money[to] += amount
}

// gain gives a seat n cards of an animal, or takes them if n is negative.
func (p *prospects) gain(r *rules, seat engine.Seat, a Animal, n int) {
	p.herds[seat] += a.times(n)
	p.open[seat].add(n, r.worth[a])
	if p.herds[seat].Count(a) == setSize {
		p.open[seat].add(-setSize, r.worth[a])
		p.complete[seat].add(setSize, r.worth[a])
	}
}

func (p *prospects) points(players int) (points [engine.MaxSeats]int32) {
	// Each seat has 1 more than its money, so that a table with none shares evenly.
	var open stock
	supply := players
	for seat := range players {
		open.n, open.worth, supply = open.n+p.open[seat].n, open.worth+p.open[seat].worth, supply+p.money[seat]
	}
	// Both factors are whole numbers of this fraction of a set.
	unit := float64(4 * setSize * supply)
	scale := 1 / (unit * unit)
	for seat := range players {
		complete, own, money := p.complete[seat], p.open[seat], p.money[seat]+1
		sum := (4*complete.worth+3*own.worth)*supply + open.worth*money
		sets := (4*complete.n+3*own.n)*supply + open.n*money
		points[seat] = int32(math.RoundToEven(float64(sum) * float64(sets) * scale))
	}
	return points
}
