package kuhhandel

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A move is a verb in the top four bits, and below it an amount, a Money, or
// a seat and an animal in a byte each.
type verb uint8

const (
	auctionVerb verb = iota
	drawVerb
	passVerb
	bidVerb
	sellVerb
	buyVerb
	tradeVerb
	offerVerb
	acceptVerb
	counterVerb
)

const argBits = 60

var verbNames = []string{"auction", "draw", "pass", "bid", "sell", "buy", "trade", "offer", "accept", "counter"}

// The moves that are a single word.
const (
	Auction = engine.Move(auctionVerb) << argBits
	Pass    = engine.Move(passVerb) << argBits
	Sell    = engine.Move(sellVerb) << argBits
	Buy     = engine.Move(buyVerb) << argBits
	Accept  = engine.Move(acceptVerb) << argBits
)

// Bid returns the move that bids an amount.
func Bid(amount int) engine.Move { return bidVerb.with(uint64(amount)) }

// Trade returns the move that challenges a seat for an animal.
func Trade(defender engine.Seat, a Animal) engine.Move {
	return tradeVerb.with(uint64(uint8(defender))<<8 | uint64(a))
}

// Offer returns the challenger's move that lays down these cards.
func Offer(cards Money) engine.Move { return offerVerb.with(uint64(cards)) }

// Counter returns the defender's move that lays down these cards.
func Counter(cards Money) engine.Move { return counterVerb.with(uint64(cards)) }

func drawMove(a Animal) engine.Move { return drawVerb.with(uint64(a)) }

func (v verb) with(arg uint64) engine.Move {
	return engine.Move(v)<<argBits | engine.Move(arg)&(1<<argBits-1)
}

func verbOf(m engine.Move) verb        { return verb(m >> argBits) }
func argOf(m engine.Move) uint64       { return uint64(m) & (1<<argBits - 1) }
func animalOf(m engine.Move) Animal    { return Animal(m) }
func seatOf(m engine.Move) engine.Seat { return engine.Seat(m >> 8) }

func (*rules) Format(m engine.Move) string {
	switch v := verbOf(m); v {
	case auctionVerb, passVerb, sellVerb, buyVerb, acceptVerb:
		return verbNames[v]
	case drawVerb:
		return fmt.Sprint("draw ", animalOf(m))
	case bidVerb:
		return fmt.Sprint("bid ", argOf(m))
	case tradeVerb:
		return fmt.Sprintf("trade %d %s", int(seatOf(m))+1, animalOf(m))
	case offerVerb, counterVerb:
		return verbNames[v] + " " + Money(argOf(m)).String()
	}
	return fmt.Sprintf("move(%#x)", uint64(m))
}

func (r *rules) Parse(text string) (engine.Move, error) {
	word, rest, _ := strings.Cut(text, " ")
	i := slices.Index(verbNames, word)
	if i < 0 {
		return 0, usage.Unknown("move", word, "", verbNames)
	}
	switch v := verb(i); v {
	case drawVerb:
		a, err := parseAnimal(rest)
		return drawMove(a), err
	case bidVerb:
		amount, err := strconv.ParseUint(rest, 10, 30)
		if err != nil || amount == 0 || amount%10 != 0 {
			return 0, usage.Errorf("a bid is a multiple of 10 up to all the money in play, as in \"bid 20\", not %s", usage.Quote(text))
		}
		return Bid(int(amount)), nil
	case tradeVerb:
		number, name, _ := strings.Cut(rest, " ")
		seat, err := strconv.ParseUint(number, 10, 8)
		if err != nil || seat < 1 || int(seat) > r.players {
			return 0, usage.Errorf("a trade names a seat from 1 to %d and an animal, as in \"trade 2 cow\", not %s", r.players, usage.Quote(text))
		}
		a, err := parseAnimal(name)
		return Trade(engine.Seat(seat-1), a), err
	case offerVerb, counterVerb:
		cards, err := parseMoney(rest)
		return v.with(uint64(cards)), err
	default:
		if rest != "" {
			return 0, usage.Errorf("%q stands alone, without %s", word, usage.Quote(rest))
		}
		return v.with(0), nil
	}
}

func parseAnimal(name string) (Animal, error) {
	i := slices.Index(animalNames, name)
	if i < 0 {
		return 0, usage.Unknown("animal", name, "", animalNames)
	}
	return Animal(i), nil
}

func parseCard(text string) (Card, bool) {
	for c := range NumCards {
		if text == c.String() {
			return c, true
		}
	}
	return 0, false
}

// parseMoney reads cards in any order, with or without spaces round the plus.
func parseMoney(text string) (cards Money, err error) {
	if text == "none" {
		return 0, nil
	}
	for word := range strings.SplitSeq(text, "+") {
		c, ok := parseCard(strings.TrimSpace(word))
		if !ok {
			return 0, usage.Errorf("%s is not a money card; join cards of 0, 10, 50, 100, 200 and 500 as in 50+10+0, or write none", usage.Quote(word))
		}
		if cards.Count(c) == mostOfKind {
			return 0, usage.Errorf("no game has more than %d cards of %s", mostOfKind, c)
		}
		cards += c.Times(1)
	}
	return cards, nil
}
