// Package kuhhandel is Kuhhandel, sold in English as You're Bluffing!: seats
// collect sets of four animals at auction and in sealed cow trades.
//
// The [Board] is all that is public. A [State] adds every seat's [Money] and
// the offer that lies face down. A [View] adds one seat's own money, and what
// it can tell of the others' from the payments and trades that it saw.
//
// An agent converts its engine.View to a *[View], and answers with [Auction],
// [Trade], [Bid], [Pass], [Sell], [Buy], [Offer], [Accept] or [Counter].
// It reads the events that it has seen as a bot does, by their names in
// Spec.Events and the keys from the game's Describe. docs/kuhhandel.md lists
// those, with the rules and the rulings.
package kuhhandel

import (
	"cmp"
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
)

const maxSeats = 5

// mostOffers bounds the legal moves of a seat that holds all the money, so
// that they can be listed. It also keeps the cards in play under 1,024.
const mostOffers = 10_000_000

// The endings, as Spec lists them.
const (
	endingSets = iota
	endingSwapLimit
)

// Spec declares the game.
var Spec = &engine.Spec{
	Name:          "kuhhandel",
	Aliases:       []string{"youre-bluffing"},
	Title:         "Kuhhandel",
	Help:          "collect sets of four animals at auction and in sealed cow trades",
	Revision:      1,
	MinSeats:      3,
	MaxSeats:      maxSeats,
	Rules:         params(),
	HouseVariants: houseVariants,
	HouseRules:    houseRules(),
	Endings:       []string{endingSets: "sets", endingSwapLimit: "swap-limit"},
	Events:        eventTypes,
	Metrics:       metricTypes(),
	Bluff:         "an offer padded with a 0, out of all of a challenger's offers; it pays when that offer takes the stake",
	New:           newRules,
}

// usualWorth is the worth of each set in the boxed game.
var usualWorth = [NumAnimals]int{10, 40, 90, 160, 250, 350, 500, 650, 800, 1000}

func params() []engine.Param {
	list := []engine.Param{
		{Name: "raising", Help: "whether a new bid lets those who passed speak again", Default: "reopen", Choices: []string{"reopen", "final-pass"}},
		{Name: "overbid", Help: "whether a seat may bid more than it has", Default: "allow", Choices: []string{"allow", "forbid"}},
		{Name: "swap_limit", Help: "how often, per animal, a single may beat a pair before it takes both cards", Default: 20, Max: 1e9},
	}
	for a, worth := range usualWorth {
		list = append(list, engine.Param{Name: valueRule(Animal(a)), Help: "the worth of four " + Animal(a).plural(), Default: worth, Max: 100_000})
	}
	var cards []string
	for c, n := range [NumCards]int{Zero: 2, Ten: 4, Fifty: 1} {
		card := Card(c).String()
		cards = append(cards, card)
		list = append(list, engine.Param{Name: startRule(Card(c)), Help: "how many " + card + "s a seat starts with", Default: n, Max: 50})
	}
	for i, pays := range [setSize]int{50, 100, 200, 500} {
		help := fmt.Sprintf("the money card that donkey number %d pays every seat", i+1)
		list = append(list, engine.Param{Name: donkeyRule(i), Help: help, Default: pays, Choices: cards})
	}
	return list
}

func houseRules() []engine.Param {
	list := []engine.Param{
		{Name: "animals", Help: "how many kinds of animal are played; a short game drops the rooster first", Default: int(NumAnimals), Min: 4, Max: float64(NumAnimals)},
	}
	for seat := range maxSeats {
		list = append(list, engine.Param{Name: headStartRule(seat), Help: fmt.Sprintf("extra 10s that seat %d starts with", seat+1), Default: 0, Max: 50})
	}
	return list
}

func houseVariants(players int) (list []engine.Values) {
	for animals := int(NumAnimals) - 1; animals >= 4; animals-- {
		list = append(list, engine.Values{"animals": animals})
	}
	for seat := range players {
		list = append(list, engine.Values{headStartRule(seat): 2})
	}
	return list
}

func headStartRule(seat int) string { return fmt.Sprint("head_start.", seat+1) }
func valueRule(a Animal) string     { return "value." + a.String() }
func startRule(c Card) string       { return "start." + c.String() }
func donkeyRule(i int) string       { return fmt.Sprint("donkey.", i+1) }

// rules is the rulebook for one seat count and one set of rule values.
type rules struct {
	players   int
	seats     engine.SeatSet
	finalPass bool
	noOverbid bool
	swapLimit int
	worth     [NumAnimals]int
	start     Money
	donkeys   [setSize]Card
	animals   int // the kinds that are played, which are the last of the list
	headStart purses
}

func newRules(players int, values engine.Values) (engine.Rulebook, error) {
	r := &rules{
		players:   players,
		seats:     engine.FirstSeats(players),
		finalPass: values.Text("raising") == "final-pass",
		noOverbid: values.Text("overbid") == "forbid",
		swapLimit: values.Int("swap_limit"),
	}
	for a := range NumAnimals {
		r.worth[a] = values.Int(valueRule(a))
	}
	for c := range NumCards {
		r.start += c.Times(values.Int(startRule(c)))
	}
	// A house rule may be left out of the values.
	animals, _ := values["animals"].(int)
	r.animals = cmp.Or(animals, int(NumAnimals))
	var extra Money
	for seat := range players {
		tens, _ := values[headStartRule(seat)].(int)
		r.headStart[seat] = Ten.Times(tens)
		extra += r.headStart[seat]
	}
	each := r.start
	for i := range r.donkeys {
		r.donkeys[i], _ = parseCard(values.Text(donkeyRule(i)))
		each += r.donkeys[i].Times(1)
	}
	if offers := (each*Money(players) + extra).subsets(); offers > mostOffers {
		return nil, fmt.Errorf("with this much money one of %d seats could have %d different offers, and the limit is %d; lower the start.CARD or head_start.SEAT rules",
			players, offers, mostOffers)
	}
	return r, nil
}

// firstAnimal returns the first of the list that is played.
func (r *rules) firstAnimal() Animal { return NumAnimals - Animal(r.animals) }

func (r *rules) NewState() engine.State {
	s := &State{Board: Board{rules: r}}
	s.Reset()
	return s
}

func (r *rules) NewView(seat engine.Seat) engine.View {
	return &View{Memory: engine.Remember(seat, nil), Board: Board{rules: r}}
}
