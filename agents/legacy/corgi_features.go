package legacy

import (
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
)

// features are the facts about a turn that may change the answer to a question.
// They are told from the mover's side. Among several rivals, the one that is
// strongest in that respect stands for all.
type features uint64

const (
	// How likely the table thinks it that a seat owns a butt.
	noButtLikely features = 1 << iota // under 15%
	buttInDoubt                       // under 55%
	buttLikely                        // over 90%
	rivalNoButtLikely
	rivalButtInDoubt
	rivalButtLikely

	// The race.
	matchPoint // a bet of 2 would win the game
	nearWin    // a bet of 5 would
	rivalMatchPoint
	rivalNearWin

	// The cards owned.
	lastCard
	twoCards   // at most
	threeCards // at most
	rivalLastCard
	rivalTwoCards
	rivalThreeCards
	moreCards
	fewerCards

	// The mover's secrets.
	buttless // it owns no butt
	faceless // it has no face in hand
	buttDown
	catDown
	catOnTop

	// The table.
	opening // nobody has bet
	low     // at most two cards are down
	tall    // at least five
	shorter // its pile is below the mean
	trapped // the holder cannot make the bet without meeting the mover's butt or cat
	covered // the holder's own pile is as high as the bet
	hasBet  // it has bet in this round

	// The bet in question.
	topBet // nobody could raise it
	risky  // it would win the game for a rival
)

func (t features) when(b bool) features {
	if b {
		return t
	}
	return 0
}

// A standing is the part of a seat's features that holds for a whole round.
type standing struct {
	features features
	loses    int // the lowest bet that wins the game for a rival
}

// standingOf works a standing out from the chance that each seat owns a butt.
func standingOf(b *corgi.Board, seat engine.Seat, hasButt *[engine.MaxSeats]float64) standing {
	threat, lead, most := 0.0, 0, 0
	for other := b.Live().After(seat); other != seat; other = b.Live().After(other) {
		threat, lead, most = max(threat, hasButt[other]), max(lead, b.Score(other)), max(most, b.Owned(other))
	}
	owned, wins, loses := b.Owned(seat), winningBet(b.Rules(), b.Score(seat)), winningBet(b.Rules(), lead)
	t := noButtLikely.when(hasButt[seat] < 0.15) | buttInDoubt.when(hasButt[seat] < 0.55) | buttLikely.when(hasButt[seat] > 0.9) |
		rivalNoButtLikely.when(threat < 0.15) | rivalButtInDoubt.when(threat < 0.55) | rivalButtLikely.when(threat > 0.9) |
		matchPoint.when(wins <= 2) | nearWin.when(wins <= 5) | rivalMatchPoint.when(loses <= 2) | rivalNearWin.when(loses <= 5) |
		lastCard.when(owned == 1) | twoCards.when(owned <= 2) | threeCards.when(owned <= 3) |
		rivalLastCard.when(most == 1) | rivalTwoCards.when(most <= 2) | rivalThreeCards.when(most <= 3) |
		moreCards.when(owned > most) | fewerCards.when(owned < most)
	return standing{t, loses}
}

// winningBet returns the lowest bet that wins the game for a seat with so many
// bones, which may be more than any table allows.
func winningBet(rules corgi.Rules, bones int) int {
	need := int(rules.Target) - bones
	if rules.OneBone && need > 1 {
		return 1 << 10
	}
	return need
}
