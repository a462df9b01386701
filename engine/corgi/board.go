package corgi

import (
	"encoding/binary"
	"math/bits"

	"github.com/bluffsim/bluffsim/engine"
)

// A Phase is a step of a round.
type Phase uint8

// The phases, in order.
const (
	Placing    Phase = iota // a seat lays a card or opens the betting
	Bidding                 // a seat raises or passes, or chance picks who is asked
	Flipping                // the holder turns over a card
	Discarding              // the holder, or chance, picks the card that they lose
	Over
)

var phaseNames = []string{"placing", "raising", "flipping", "discarding", "over"}

func (p Phase) String() string { return phaseNames[p] }

// A Board is what everybody at the table can see.
type Board struct {
	flipped [engine.MaxSeats]Pile
	height  [engine.MaxSeats]uint8
	bids    [engine.MaxSeats]uint8
	owned   [engine.MaxSeats]uint8
	bones   [engine.MaxSeats]uint16
	round   uint32
	rules   Rules

	phase      Phase
	turn       engine.Seat
	holder     engine.Seat
	lastPlacer engine.Seat
	buttOwner  engine.Seat // whose butt failed the bet
	live       engine.SeatSet
	stacked    engine.SeatSet // seats with a card face down
	passed     engine.SeatSet
	onTable    uint8
	bet        uint8
	found      uint8
	stolen     bool
	ownFirst   bool // the holder must go on with their own pile
}

// Rules returns the seat count and the rule values.
func (b *Board) Rules() Rules { return b.rules }

// Phase returns the step that the round has reached.
func (b *Board) Phase() Phase { return b.phase }

// Turn returns the seat to move, Chance, or Nobody once the game is over.
func (b *Board) Turn() engine.Seat { return b.turn }

// Live returns the seats that still own a card.
func (b *Board) Live() engine.SeatSet { return b.live }

// Score returns a seat's bones.
func (b *Board) Score(seat engine.Seat) int { return int(b.bones[seat]) }

// Owned counts a seat's cards, in its hand and on the table.
func (b *Board) Owned(seat engine.Seat) int { return int(b.owned[seat]) }

// Height counts the cards that lie face down in a seat's pile.
func (b *Board) Height(seat engine.Seat) int { return int(b.height[seat]) }

// OnTable counts the cards that lie face down in all piles.
func (b *Board) OnTable() int { return int(b.onTable) }

// Flipped returns the cards turned over from a seat's pile in this round, with
// the latest on top.
func (b *Board) Flipped(seat engine.Seat) Pile { return b.flipped[seat] }

// Bet returns the highest bet of this round, or 0.
func (b *Board) Bet() int { return int(b.bet) }

// BetOf returns a seat's highest bet of this round, or 0.
func (b *Board) BetOf(seat engine.Seat) int { return int(b.bids[seat]) }

// Passed returns the seats whose pass stands.
func (b *Board) Passed() engine.SeatSet { return b.passed }

// Holder returns the seat that holds the bet, or Nobody.
func (b *Board) Holder() engine.Seat { return b.holder }

// Stolen reports whether a cat has moved the bet in this round.
func (b *Board) Stolen() bool { return b.stolen }

// Found counts the faces turned over in this round.
func (b *Board) Found() int { return int(b.found) }

// Round returns the number of the round, from 1. Once the game is over, that
// is its last round.
func (b *Board) Round() int { return int(b.round) }

// LastAlone reports whether a seat has fewer bones than every other live seat,
// which earns its success the CatchUp.
func (b *Board) LastAlone(seat engine.Seat) bool {
	for other := range engine.Seat(b.rules.Players) {
		if other != seat && b.live.Has(other) && b.bones[other] <= b.bones[seat] {
			return false
		}
	}
	return true
}

// hash folds the board into a key.
func (b *Board) hash(key uint64) uint64 {
	key = fold(key, word(b.height)|word(b.owned)<<4)
	key = fold(key, word(b.bids))
	if b.rules.RoundLimit > 0 { // otherwise the round does not matter to what follows
		key = fold(key, uint64(b.round))
	}
	for seat := range b.rules.Players {
		key = fold(key, uint64(b.bones[seat&7])<<32|uint64(b.flipped[seat&7]))
	}
	return engine.Mix(key, uint64(b.phase)|uint64(uint8(b.turn))<<8|uint64(uint8(b.holder))<<16|
		uint64(uint8(b.lastPlacer))<<24|uint64(uint8(b.buttOwner))<<32|uint64(b.passed)<<40|
		uint64(bit(b.stolen))<<48|uint64(bit(b.ownFirst))<<56)
}

// fold is a lighter engine.Mix, for all but the last step of a hash.
func fold(key, x uint64) uint64 {
	high, low := bits.Mul64(key^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	return high ^ low + x
}

func word(bytes [8]byte) uint64 { return binary.LittleEndian.Uint64(bytes[:]) }

func bit(b bool) byte {
	if b {
		return 1
	}
	return 0
}

// onlyIf returns x if the condition holds, and otherwise 0. Like both, it takes
// no branch, which the processor would mispredict in random play.
func onlyIf[T ~uint8](condition bool, x T) T { return x & -T(bit(condition)) }

func both(a, b bool) bool { return bit(a)&bit(b) != 0 }
