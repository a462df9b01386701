package results

import (
	"math"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// playForScore tallies games in which the agents rotate through the seats, and
// the highest score wins.
func playForScore(players, agents int, games int64, score func(agent, seat int) int32) *Tally {
	t := NewTally(&Layout{Players: players, Agents: []string{"a", "b", "c", "d"}[:agents], Endings: []string{"end"}, ScoreIsPayoff: true})
	for index := range games {
		row, best := Row{Index: index}, 0
		for seat := range players {
			agent := (int(index) + seat) % agents
			if row.Lineup[seat], row.Scores[seat] = uint8(agent), score(agent, seat); row.Scores[seat] > row.Scores[best] {
				best = seat
			}
		}
		row.Winners = engine.Only(engine.Seat(best))
		t.Add([]Row{row})
	}
	return t
}

// Agent a wins nine games in ten by 1, and loses the tenth by 20.
func TestTheScoreDecidesAgainstTheWins(t *testing.T) {
	r := engine.NewRand(1)
	tally := playForScore(2, 2, 4000, func(agent, _ int) int32 {
		switch {
		case agent == 1:
			return 0
		case r.Below(10) == 0:
			return -20
		}
		return 1
	})
	s, lead := tally.Summary(), tally.Lead(1, 0, Alpha)
	if s.Agents[0].WinRate < 0.85 || lead.CI[0] > 1.1 || lead.CI[1] < 1.1 || lead.Sign() != 1 || !s.AgentTest.Real || s.Payoff != "mean_score" {
		t.Errorf("b leads by %v, want 1.1, in %+v", lead, s)
	}
	if edge := tally.Edge(0, Alpha); math.Abs(edge.Mean+lead.Mean) > 1e-9 || edge.Sign() != -1 {
		t.Errorf("a's edge is %v", edge)
	}
}

// Seats win equally often, but the first wins more when it does.
func TestSeatsAreComparedByScore(t *testing.T) {
	r := engine.NewRand(1)
	tally := playForScore(2, 1, 2000, func(_, seat int) int32 { return int32(1-seat) * []int32{-1, 5}[r.Below(2)] })
	s := tally.Summary()
	if gap := s.Metrics[SeatScoreGap]; !s.SeatTest.Real || gap.CI[0] > 2 || gap.CI[1] < 2 || s.Metrics[SeatGap].CI[0] > 0 || *s.Seats[1].MeanScore != 0 {
		t.Errorf("the gap is %v, want 2, in %+v", gap, s)
	}
}

// The two agents are equal in every case, and each scores the given mean.
func TestScoreIntervalsCoverTheTruth(t *testing.T) {
	const runs = 300
	var r *engine.Rand
	for name, c := range map[string]struct {
		players int
		games   int64
		mean    float64
		score   func(agent, seat int) int32
	}{
		"far from 0, with a short last block":   {3, 100, -1e8 + 1, func(int, int) int32 { return -1e8 + int32(r.Below(3)) }},
		"eight seats, and an edge for the last": {8, 80, 4000, func(_, seat int) int32 { return int32(1000*seat + r.Below(1001)) }},
		"a rare jackpot against a sure thing": {2, 400, 1, func(agent, _ int) int32 {
			if agent == 1 {
				return 1
			}
			return int32(50 * (r.Below(50) / 49))
		}},
	} {
		r = engine.NewRand(1)
		missed, marked := 0, 0
		for range runs {
			tally := playForScore(c.players, 2, c.games, c.score)
			if ci := tally.Payoff(0, Alpha).CI; c.mean < ci[0] || c.mean > ci[1] || ci[0] == ci[1] {
				missed++
			}
			if tally.Lead(0, 1, Alpha).Sign() != 0 {
				marked++
			}
		}
		t.Logf("%s: %d and %d of %d", name, missed, marked, runs)
		if most := runs*Alpha + 2*math.Sqrt(runs*Alpha); float64(max(missed, marked)) > most {
			t.Errorf("%s: of %d intervals, %d miss the mean and %d the lead", name, runs, missed, marked)
		}
	}
}

func TestScoresWithoutGamesOrSpread(t *testing.T) {
	for games := range int64(6) {
		tally := playForScore(2, 2, games, func(int, int) int32 { return 7 })
		if lead := tally.Lead(0, 1, Alpha); !(lead.CI[0] < 0 && lead.CI[1] > 0 && lead.CI[1] < 1000) || tally.Summary().AgentTest.Real {
			t.Errorf("after %d games the lead is %v", games, lead)
		}
	}
}
