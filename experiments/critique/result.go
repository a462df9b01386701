package critique

import (
	"fmt"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
)

// A Result is what a critique came to, and its JSON summary.
type Result struct {
	results.Outcome
	Game   string        `json:"game"`
	Rules  engine.Values `json:"rules"`
	Seed   uint64        `json:"seed"`
	Design []Fault       `json:"design"` // the worst first
	Seats  []Figures     `json:"seats"`
	// Changes says, in a sentence each, where one more player changes the game's nature.
	Changes []string `json:"changes"`
	Guide   *Guide   `json:"guide"` // nil if the run was stopped before
}

// A Fault is one that two players, trained separately, both show.
type Fault struct {
	design.Fault
	Subject string `json:"subject,omitempty"` // the card, move or seat
	Cause   string `json:"cause"`
	Example string `json:"example,omitempty"` // a file with the record of one game, if the run is saved
	Mend    *Mend  `json:"mend,omitempty"`
}

// A Mend is a change of the rules under which a fault is gone, and none is new.
type Mend struct {
	Rules engine.Values `json:"rules"`
	After Figures       `json:"after"`
}

// A Guide says how to play well, and how one seat that follows it does among experts.
type Guide struct {
	Players int              `json:"players"`
	Rules   []string         `json:"rules"`
	File    string           `json:"file"` // for the agent policy; empty if the run is not saved
	WinRate float64          `json:"win_rate"`
	CI      [2]float64       `json:"ci95"`
	Gain    results.Estimate `json:"gain"`

	file         []byte
	beatsExperts bool // so clearly that they cannot have learned the game
}

// Figures are the first player's, at one seat count. A gain or a loss is a payoff beside
// the mean at the table: a share of wins, or a score. What does not apply is left out.
type Figures struct {
	Players   int               `json:"players"`
	Minutes   *results.Estimate `json:"minutes,omitempty"`
	Skill     []Step            `json:"skill"`
	BluffRate *results.Estimate `json:"bluff_rate,omitempty"`
	Bans      []Ban             `json:"bans,omitempty"`
	// LeaderWins is how often the best placed wins, after each sixth of the game's choices.
	LeaderWins     []results.Estimate `json:"leader_wins,omitempty"`
	Comeback       *results.Estimate  `json:"comeback,omitempty"` // the same for the worst placed at half-time
	Kingmaking     *results.Estimate  `json:"kingmaking,omitempty"`
	ThreeRulesLose *results.Estimate  `json:"three_rules_lose,omitempty"`
	ReplyGains     *results.Estimate  `json:"reply_gains,omitempty"` // against those rules
	ChangesTried   int                `json:"changes_tried,omitempty"`

	forScore bool
}

// A Step is how one player does at a table of a weaker one.
type Step struct {
	Player  string           `json:"player"`
	Among   string           `json:"among"`
	Gain    results.Estimate `json:"gain"`
	WinRate results.Estimate `json:"win_rate"`
}

// A Ban is what it costs one player to give something up.
type Ban struct {
	Without string           `json:"without"`
	Used    float64          `json:"used"` // the share of its chances that a good player takes
	Loss    results.Estimate `json:"loss"`
	Learned bool             `json:"learned"` // the table had first learned to play with the ban
}

func percent(e results.Estimate) string {
	mean, interval := e.Percent()
	return fmt.Sprintf("%s (%s)", mean, interval)
}

// payoff writes a gain or a loss.
func (f *Figures) payoff(e results.Estimate) string {
	if f.forScore {
		mean, interval := e.Score()
		return fmt.Sprintf("%s a game (%s)", mean, interval)
	}
	mean, interval := e.Points()
	return fmt.Sprintf("%s points (%s)", mean, interval)
}

// change says which of the two a lead is.
func (f *Figures) change(lead results.Estimate) string {
	if lead.Mean > 0 {
		return "gains " + f.payoff(lead)
	}
	return "loses " + f.payoff(lead.Negated())
}

// A row is one figure in words.
type row struct {
	label, value string
	results.Estimate
	detail bool
}

func (f *Figures) rows() (rows []row) {
	add := func(label string, e *results.Estimate, words func(results.Estimate) string, detail bool) {
		if e != nil {
			rows = append(rows, row{label, words(*e), *e, detail})
		}
	}
	add("Minutes", f.Minutes, func(e results.Estimate) string {
		mean, interval := e.Number()
		return fmt.Sprintf("%s (%s)", mean, interval)
	}, true)
	add("Chances to bluff that are taken", f.BluffRate, percent, false)
	for i, s := range f.Skill {
		add(fmt.Sprintf("One %s among %s gains", s.Player, s.Among), &s.Gain, f.payoff, i == 1 || i == 2)
	}
	if f.LeaderWins != nil {
		add("Best placed after a third wins", &f.LeaderWins[aThird], percent, false)
	}
	add("Worst placed at half-time wins", f.Comeback, percent, false)
	add("Games with a kingmaker", f.Kingmaking, percent, false)
	for _, b := range f.Bans {
		if b.Without == neverBluff.String() {
			add("Never bluffing loses", &b.Loss, f.payoff, false)
		}
	}
	add("Following three rules loses", f.ThreeRulesLose, f.payoff, false)
	add("A reply to those rules gains", f.ReplyGains, f.payoff, false)
	return rows
}
