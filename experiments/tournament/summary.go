package tournament

import (
	"cmp"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/rating"
	"github.com/bluffsim/bluffsim/results"
)

// A Result is the result of a tournament. Scripts depend on its JSON keys.
type Result struct {
	results.Outcome
	Game     string        `json:"game"`
	Players  int           `json:"players"`
	Rules    engine.Values `json:"rules"`
	Seed     uint64        `json:"seed"`
	Games    int64         `json:"games"`
	Digest   string        `json:"digest"`
	Payoff   string        `json:"payoff"` // what ratings and duels go by: win_rate or mean_score
	Lineups  int           `json:"lineups"`
	Possible int64         `json:"possible_lineups"`
	Ratings  []Standing    `json:"ratings"` // best first; none while the games do not link the pool
	Cross    []Duel        `json:"cross_table"`
	Cycles   [][]string    `json:"cycles"`
	// CyclesVisible is false if a single line-up played, which can show no cycle.
	CyclesVisible bool `json:"cycles_visible"`

	agents []Standing        // in the order of Ratings, but always there
	table  rating.CrossTable // in that order too
}

// A Standing says how one agent did.
type Standing struct {
	Name string            `json:"name"`
	Elo  float64           `json:"elo"`
	CI   [2]float64        `json:"ci95"`
	Lead *results.Estimate `json:"lead,omitempty"` // in Elo, over the next
	// LeadOpen says that the games set no upper bound on the lead, since those
	// below never won against this agent or those above.
	LeadOpen bool `json:"lead_open,omitempty"`
	// These are there only in a game played for a score, and Elo follows from them.
	MeanScore *float64          `json:"mean_score,omitempty"`
	ScoreCI   *[2]float64       `json:"mean_score_ci95,omitempty"`
	ScoreLead *results.Estimate `json:"score_lead,omitempty"` // over the next
	Games     int64             `json:"games"`
	Wins      float64           `json:"wins"`
	Forfeits  int64             `json:"forfeits"`
	Reasons   results.Reasons   `json:"forfeit_reasons,omitempty"`

	agent int
}

// rating returns what the agent is ranked by, and its lead in that over the next.
func (s Standing) rating() (own results.Estimate, lead *results.Estimate) {
	if s.MeanScore != nil {
		return results.Estimate{Mean: *s.MeanScore, CI: *s.ScoreCI}, s.ScoreLead
	}
	return results.Estimate{Mean: s.Elo, CI: s.CI}, s.Lead
}

func (s *Result) forScore() bool { return s.Payoff == "mean_score" }

// ratingName returns what the agents are ranked by.
func (s *Result) ratingName() string {
	if s.forScore() {
		return "mean score"
	}
	return "Elo"
}

// A Duel is one square of the cross-table.
type Duel struct {
	Agent    string     `json:"agent"`
	Opponent string     `json:"opponent"`
	Games    int64      `json:"games"`
	WinRate  float64    `json:"win_rate"` // of the wins that went to either
	CI       [2]float64 `json:"ci95"`
	// ScoreLead is there only in a game played for a score, and the test is then of it.
	ScoreLead   *results.Estimate `json:"score_lead,omitempty"`
	P           float64           `json:"p"`
	Holm        float64           `json:"p_holm"`
	Significant bool              `json:"significant"`
	Beats       bool              `json:"beats"` // the agent is significantly the better
}

func (t *tournament) summary(tallies []*results.Tally) *Result {
	l := &t.plan.Cells[0]
	s := &Result{
		Game: l.Game, Players: l.Players, Rules: l.Rules, Seed: l.Seed, Payoff: l.PayoffKey(),
		Lineups: len(t.lineups), Possible: possible(len(t.entries), l.Players),
		Ratings: []Standing{}, Cross: []Duel{}, Cycles: [][]string{}, CyclesVisible: len(t.lineups) > 1,
		agents: make([]Standing, len(t.entries)),
	}
	var digest uint64
	for cell, tally := range tallies {
		if b := tally.Unfinished(); b != nil {
			t.Block(cell, b)
		}
		s.Games += tally.Games()
		digest += tally.Digest()
		for place, agent := range t.lineups[cell] {
			s.agents[agent].Forfeits += tally.Forfeits(place)
			s.agents[agent].Reasons = s.agents[agent].Reasons.Plus(tally.Reasons(place))
		}
	}
	s.Digest = results.FormatDigest(digest)
	for i := range s.agents {
		a := &s.agents[i]
		a.agent, a.Name = i, t.entries[i].Label
		a.Games, a.Wins = t.pool.Record(i)
		a.Wins = results.RoundTo(a.Wins, 12)
	}
	table := t.pool.CrossTable()
	if t.scores != nil {
		for _, tally := range tallies {
			t.scores.Span.Join(tally.ScoreSpan())
		}
		t.scores.Judge(table)
	}
	switch {
	case !t.pool.Linked():
	case t.scores != nil:
		s.rankByScore(t.scores, results.ScoreDeviation(tallies))
	default:
		s.rank(t.pool.Rate(engine.Mix(l.Seed, bootstrapStream)))
	}
	s.cross(table)
	return s
}

func (s *Result) rank(ratings *rating.Ratings) {
	for i := range s.agents {
		e := ratings.Elo(i)
		s.agents[i].Elo, s.agents[i].CI = e.Mean, e.CI
	}
	slices.SortStableFunc(s.agents, func(a, b Standing) int { return cmp.Compare(b.Elo, a.Elo) })
	for i, next := range s.agents[1:] {
		s.agents[i].Lead = new(ratings.Lead(s.agents[i].agent, next.agent))
	}
	s.Ratings = s.agents
}

func (s *Result) rankByScore(scores *rating.Scores, deviation float64) {
	for i := range s.agents {
		a, score, elo := &s.agents[i], scores.Mean(i), scores.Elo(scores.OverPool(i), deviation)
		a.MeanScore, a.ScoreCI, a.Elo, a.CI = &score.Mean, &score.CI, elo.Mean, elo.CI
	}
	slices.SortStableFunc(s.agents, func(a, b Standing) int { return cmp.Compare(*b.MeanScore, *a.MeanScore) })
	for i, next := range s.agents[1:] {
		lead := scores.Lead(s.agents[i].agent, next.agent)
		s.agents[i].ScoreLead, s.agents[i].Lead = &lead, new(scores.Elo(lead, deviation))
	}
	s.Ratings = s.agents
}

func (s *Result) cross(table rating.CrossTable) {
	for _, a := range s.agents {
		var row []rating.Duel
		for _, b := range s.agents {
			d := table[a.agent][b.agent]
			if row = append(row, d); d.Counted() {
				share := cmp.Or(d.Share, new(results.NewEstimate(0.5, 0, 1))) // both can score where neither wins
				s.Cross = append(s.Cross, Duel{a.Name, b.Name, d.Games, share.Mean, share.CI, d.Lead, d.P, d.Holm, d.Real(), d.Won()})
			}
		}
		s.table = append(s.table, row)
	}
	for i := range len(s.Ratings) - 1 {
		s.agents[i].LeadOpen = !s.forScore() && !s.table.Reach(i + 1)[i]
	}
	for _, cycle := range s.table.Cycles() {
		var names []string
		for _, i := range cycle {
			names = append(names, s.agents[i].Name)
		}
		s.Cycles = append(s.Cycles, names)
	}
}
