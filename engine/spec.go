package engine

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Spec declares a game. Flags, sweeps, lists and errors follow from it.
type Spec struct {
	Name    string
	Aliases []string
	Title   string // as the box spells it
	Help    string
	// Revision goes up whenever the same seed would give other moves, other
	// Move values or other counts from Watch, so that stored runs are never mixed.
	Revision int
	// Digest identifies a game file by its content, and PlayDigest by all of that
	// but its comments, sentences and seconds. Both are empty for a game in Go.
	Digest, PlayDigest string

	MinSeats, MaxSeats int
	BoxedSeats         [2]int // least and most seats of the published game, if it has fewer
	Rules              []Param
	// HouseRules are rules that are off at their defaults, and then appear in
	// no result or file. So a game can gain one, and its stored runs still hold.
	HouseRules []Param
	// HouseEndings gives, for each of Endings that only a house rule brings
	// about, that rule's name.
	HouseEndings map[string]string
	// HouseVariants, if set, lists the usual ways to use the house rules, which
	// balance tries where no setting meets its goals.
	HouseVariants func(players int) []Values

	Endings []string    // the ways a game can end
	Events  []EventType // by Kind
	Metrics []Metric    // the game's own, which its Watcher counts
	// Bluff says what the Watcher counts as a bluff, out of what, and when one
	// pays. It is empty if bluffs are not counted.
	Bluff string
	// ScoreIsPayoff says that seats play for their score. Otherwise a win
	// pays 1 and a loss -1.
	ScoreIsPayoff bool

	// New returns the rulebook for a seat count and rule values that are each
	// in range, or an error if they do not go together.
	New func(players int, rules Values) (Rulebook, error)
}

// MoveLimit is the ending of a game that was cut off, by no rule of its own.
const MoveLimit = "move-limit"

// A Game is a Spec set up for a seat count and rule values.
type Game struct {
	Rulebook
	Spec    *Spec
	Players int
	Rules   Values // every rule, defaults included, and the house rules that are on
}

// Setup checks a seat count and rule values, and returns the game that they
// make. Rules that are left out take their defaults.
func (s *Spec) Setup(players int, rules Values) (*Game, error) {
	if players < s.MinSeats || players > s.MaxSeats {
		seats := fmt.Sprintf("%d to %d", s.MinSeats, s.MaxSeats)
		if s.MinSeats == s.MaxSeats {
			seats = fmt.Sprint(s.MinSeats)
		}
		return nil, usage.Errorf("%s takes %s players, not %d", s.Name, seats, players)
	}
	values, err := rules.Fill(s.AllRules(), "rule", s.Name)
	if err != nil {
		return nil, usage.See(err, "games", s.Name)
	}
	book, err := s.New(players, values)
	if _, named := errors.AsType[*Mistake](err); named {
		return nil, err
	} else if err != nil {
		return nil, usage.Errorf("%s: %w", s.Name, err)
	}
	return &Game{Rulebook: book, Spec: s, Players: players, Rules: s.inForce(values)}, nil
}

// ReadMove parses a move as a person or a bot typed it, in any letter case
// and with stray spaces.
func (g *Game) ReadMove(text string) (Move, error) {
	const longest = 4096
	if len(text) > longest {
		return 0, fmt.Errorf("a move has at most %d characters, not %d", longest, len(text))
	}
	return g.Parse(strings.Join(strings.Fields(strings.ToLower(text)), " "))
}
