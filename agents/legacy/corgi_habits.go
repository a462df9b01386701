package legacy

// The guide pictures a move as the answers to a few yes-or-no questions, such
// as "lay the butt?" or "bet one higher?", and a player as the odds of a yes
// to each. A question is named by the situation in which it comes up.
type question uint8

const (
	// Lay a butt? If not, lay a cat? Each by the place for the card.
	layButt question = 0
	layCat           = layButt + places
	// Open the betting, with a chance of success or without? Each by the mover's pile.
	openBet   = layCat + places
	openBluff = openBet + depths
	// Raise a risky bet, when the holder would meet its cat first?
	raiseOnCat = openBluff + depths
	// Raise? Raise when the holder is about to win the game? And, once it
	// bets, go one higher? Each by the danger of that bet.
	raiseBet  = raiseOnCat + 1
	mustRaise = raiseBet + dangers
	goHigher  = mustRaise + dangers
	questions = goHigher + dangers
)

// Where a card goes.
const (
	toStart  question = iota // it is the round's first
	toFollow                 // it is the seat's first
	onFace                   // on the seat's own face, butt or cat
	onButt
	onCat
	toLose // out of the game
	places
)

// How much of its hand a seat has laid.
const (
	oneDown question = iota
	moreDown
	oneLeft
	depths
)

// How dangerous a bet is for the seat that makes it.
const (
	sure     question = iota // its own faces are enough
	oneMore                  // it needs one face from the others
	twoMore                  // two
	manyMore                 // three or more
	lastOne                  // one, and it is the only card that they have down
	bluff                    // it cannot succeed, but somebody may raise
	hopeless                 // it cannot succeed, and nobody can raise
	dangers
)

// A habit is how a player answers a question: the odds of a yes, and what changes them.
type habit struct {
	odds   float32
	shifts []shift
}

// A shift multiplies the odds where all of some features hold.
type shift struct {
	where features
	times float32
}

type habits [questions]habit

func (h *habits) odds(q question, t features) float32 {
	odds := h[q].odds
	for _, s := range h[q].shifts {
		// A look-up, since a branch here is taken at random and costs twice as much.
		applies := 0
		if t&s.where == s.where {
			applies = 1
		}
		odds *= [2]float32{1, s.times}[applies]
	}
	return odds
}

// biases multiply the odds of the habits, to describe one rival.
type biases [questions]float32

// chance returns how likely an answer is, given the odds of a yes.
func chance(odds float32, yes bool) float64 {
	odds = float32(odds) // a caller's product must not fuse with the sums
	if yes {
		return float64(odds / (1 + odds))
	}
	return float64(1 / (1 + odds))
}
