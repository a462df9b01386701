package sweep

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

// A topic is what a designer takes a measure to be about. The short answer has
// one sentence a topic, for the changes that are largest by their weight.
type topic struct {
	name   string
	weight float64
	words  string // the measure, as the subject of a sentence
}

// The weights are a judgement of what a designer would ask about first.
const (
	decisive = 100 // who wins
	major    = 2
	usual    = 1
	minor    = 0.5
	slight   = 0.25
)

var topics = map[string]topic{
	"minutes":            {"length", major, "the playing time in minutes"},
	"rounds":             {"length", minor, "the number of rounds"},
	"moves":              {"length", minor, "the number of moves"},
	"any_knockout":       {"knockouts", usual, "the share of games with a knockout"},
	"knocked_out":        {"knockouts", minor, "the share of time spent out of the game"},
	"knockouts":          {"knockouts", minor, "the number of knockouts"},
	"longest_wait":       {"knockouts", slight, "the longest wait in minutes"},
	"scoreless":          {"scoring", usual, "the share of players who never score"},
	"winner_behind":      {"race", usual, "the share of games won from behind"},
	"first_scorer_wins":  {"race", usual, "the share of games won by the first to score"},
	"lead_changes":       {"race", minor, "the number of lead changes"},
	"comeback":           {"scores", slight, "the winner's comeback"},
	"margin":             {"scores", slight, "the winning margin"},
	"mean_score":         {"scores", slight, "the mean score"},
	"win_rate":           {"wins", slight, "the win rate"},
	results.SeatGap:      {"seats", usual, "the advantage of the best seat"},
	results.SeatScoreGap: {"seats", major, "the best seat's advantage in score"},
	results.BluffRate:    {"bluffs", minor, "the rate of bluffing"},
	results.BluffPaid:    {"bluffs", minor, "the share of bluffs that pay"},
	results.BluffCost:    {"bluffs", slight, "the share of bluffs that cost"},
	results.HonestPaid:   {"bluffs", slight, "the share of honest plays that pay"},
}

// spaced writes a metric's name as words.
func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }

// subject starts a sentence or a title. An agent's label keeps its case.
func (t topic) subject(m results.Measure) string {
	if m.OfAgent() {
		return t.words
	}
	return "T" + t.words[1:]
}

func topicOf(l *results.Layout, m results.Measure) topic {
	t, known := topics[m.Family]
	switch {
	case m.OfAgent():
		if m.Family == l.PayoffKey() {
			t.name, t.weight = "payoff", decisive
		}
		t.words = m.Member + "'s " + strings.TrimPrefix(t.words, "the ")
	case m.Member != "":
		t = topic{"endings", usual, "the share of games that end by " + m.Member}
	case !known: // one of the game's own, such as price.cow
		family, _, _ := strings.Cut(m.Name, ".")
		t = topic{family, minor, "the figure for " + spaced(m.Name)}
	}
	return t
}

// size says how large a cell's change is, on a scale that suits any measure: Cohen's
// h for a share, and otherwise the change over the larger value. It counts only as
// much of the change as the whole interval vouches for.
func (c *course) size(cell int) float64 {
	before, after, d := c.mean(c.base(cell)).Mean, c.mean(cell).Mean, c.cells[cell].Differences[c.m.Name]
	sure := min(math.Abs(d.CI[0]), math.Abs(d.CI[1]))
	if c.m.Share {
		angle := func(share float64) float64 { return 2 * math.Asin(math.Sqrt(min(max(share, 0), 1))) }
		return results.Round(math.Abs(angle(after)-angle(before)) * sure / math.Abs(d.Mean))
	}
	return results.Round(sure / max(math.Abs(before), math.Abs(after)))
}

// changes returns the measures that really change, the most notable first, with
// only one of each topic.
func (s *sweep) changes(courses []*course) (found []*course) {
	isShown := func(c *course) float64 {
		if slices.ContainsFunc(s.shown, func(j int) bool { return courses[j] == c }) {
			return 1
		}
		return 0
	}
	notable := func(c *course) float64 {
		_, largest := extremes(c.differing, c.size)
		return c.topic.weight * c.size(largest)
	}
	changed := slices.DeleteFunc(slices.Clone(courses), func(c *course) bool { return len(c.differing) == 0 })
	slices.SortStableFunc(changed, func(a, b *course) int {
		return cmp.Or(cmp.Compare(isShown(b), isShown(a)), cmp.Compare(b.topic.weight, a.topic.weight), cmp.Compare(notable(b), notable(a)))
	})
	for _, c := range changed {
		if !slices.ContainsFunc(found, func(other *course) bool { return other.topic.name == c.topic.name }) {
			found = append(found, c)
		}
	}
	slices.SortStableFunc(found, func(a, b *course) int {
		return cmp.Or(cmp.Compare(max(b.topic.weight, major), max(a.topic.weight, major)), cmp.Compare(notable(b), notable(a)))
	})
	return found
}
