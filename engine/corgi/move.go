package corgi

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A move is a verb plus a card, a seat or a number in its low byte.
const (
	place engine.Move = iota << 8
	bet
	pass
	flip
	discard
	poll // chance picks who speaks next, under raising=shuffled
)

// Pass declines to raise.
const Pass = pass

// Place lays a card on the mover's pile.
func Place(card Card) engine.Move { return place + engine.Move(card) }

// Bet opens the betting, or raises it, to n faces.
func Bet(n int) engine.Move { return bet + engine.Move(uint8(n)) }

// Flip turns over the top card of a seat's pile.
func Flip(owner engine.Seat) engine.Move { return flip + engine.Move(uint8(owner)) }

// Discard gives up a card for good.
func Discard(card Card) engine.Move { return discard + engine.Move(card) }

func split(m engine.Move) (verb engine.Move, object uint8) { return m &^ 0xff, uint8(m) }

// choices are the legal moves: a few with one verb, then a range of bets. They
// are worked out once a move, so that asking about them costs next to nothing.
type choices struct {
	list    uint64 // the objects of the few, four bits each; a likelier discard repeats
	verb    uint16
	objects uint8 // the same objects, one bit each
	listed  uint8
	lowBet  uint8
	bets    uint8
}

// lists turns a set of objects into their list.
var lists = func() (lists [256]uint32) {
	for set := 1; set < len(lists); set++ {
		lists[set] = lists[set&(set-1)]<<4 | uint32(bits.TrailingZeros(uint(set)))
	}
	return lists
}()

// offer makes the moves those of a verb with any of the objects.
func (c *choices) offer(verb engine.Move, objects uint8) {
	c.list, c.verb, c.objects = uint64(lists[objects]), uint16(verb), objects
	c.listed, c.lowBet, c.bets = uint8(bits.OnesCount8(objects)), 0, 0
}

// offerBets adds the bets from low to high, of which there are none if high is low-1.
func (c *choices) offerBets(low, high uint8) { c.lowBet, c.bets = low, high+1-low }

// listEveryCopy lists each kind as often as it is among the cards, so that an
// even draw from the list is an even draw from the cards.
func (c *choices) listEveryCopy(cards Cards) {
	// Faces are 0 in the list, so butts add 1 to the places above them, and cats 1 more.
	const ones = 0x111111111111
	faces, butts := cards.Count(Face), cards.Count(Butt)
	c.listed, c.list = uint8(cards.Len()), ones<<(4*faces&63)+ones<<(4*(faces+butts)&63)
}

// NumMoves counts the legal moves, or chance's equally likely outcomes.
func (c *choices) NumMoves() int { return int(c.listed + c.bets) }

// MoveAt returns move i of those.
func (c *choices) MoveAt(i int) engine.Move {
	m := engine.Move(c.verb) + engine.Move(c.list>>(4*i&63)&15)
	asBet := bet + engine.Move(int(c.lowBet)+i-int(c.listed))
	if i >= int(c.listed) {
		m = asBet
	}
	return m
}

// Allows reports whether m is legal.
func (c *choices) Allows(m engine.Move) bool {
	legal := c.objects >> (m - engine.Move(c.verb)) & 1
	if m-bet-engine.Move(c.lowBet) < engine.Move(c.bets) {
		legal = 1
	}
	return legal != 0
}

// Menu appends every legal move to buf.
func (c *choices) Menu(buf []engine.Move) []engine.Move {
	for set := c.objects; set != 0; set &= set - 1 {
		buf = append(buf, engine.Move(c.verb)+engine.Move(bits.TrailingZeros8(set)))
	}
	for i := range c.bets {
		buf = append(buf, Bet(int(c.lowBet+i)))
	}
	return buf
}

var verbNames = []string{"place", "bet", "pass", "flip", "discard", "poll"}

func (*rulebook) Format(m engine.Move) string {
	switch verb, object := split(m); {
	case m == Pass:
		return "pass"
	case verb == bet:
		return "bet " + strconv.Itoa(int(object))
	case verb == flip || verb == poll:
		return verbNames[verb>>8] + " " + strconv.Itoa(int(object)+1)
	case (verb == place || verb == discard) && Card(object) <= Cat:
		return verbNames[verb>>8] + " " + Card(object).String()
	}
	return fmt.Sprintf("unknown move %#x", uint64(m))
}

func (*rulebook) Parse(text string) (engine.Move, error) {
	word, object, _ := strings.Cut(text, " ")
	i := slices.Index(verbNames, word)
	if i < 0 {
		return 0, usage.Unknown("move", word, "", verbNames)
	}
	verb := engine.Move(i) << 8
	number, _ := strconv.ParseUint(object, 10, 8) // 0 or 255 unless it is a small number
	switch verb {
	case pass:
		if object != "" {
			return 0, fmt.Errorf("pass takes nothing after it, not %s", usage.Quote(object))
		}
		return Pass, nil
	case bet:
		if most := uint64(engine.MaxSeats * maxCards); number < 1 || number > most {
			return 0, fmt.Errorf("bet takes a number from 1 to %d, not %s", most, usage.Quote(object))
		}
		return Bet(int(number)), nil
	case flip, poll:
		if number < 1 || number > engine.MaxSeats {
			return 0, fmt.Errorf("%s takes a seat from 1 to %d, not %s", word, engine.MaxSeats, usage.Quote(object))
		}
		return verb + engine.Move(number-1), nil
	}
	card := slices.Index(cardNames, object)
	if card < 0 {
		return 0, fmt.Errorf("%s takes face, butt or cat, not %s", word, usage.Quote(object))
	}
	return verb + engine.Move(card), nil
}
