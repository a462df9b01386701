package compare

import (
	"github.com/bluffsim/bluffsim/experiments/internal/sequential"
	"github.com/bluffsim/bluffsim/results"
)

// A scoreTest decides a comparison in a game played for a score.
type scoreTest struct {
	margin  margin
	lead    sequential.Scores
	agents  [2]results.ScoreSample
	span    results.Span // of single scores
	verdict sequential.Verdict
}

func newScoreTest(m margin) *scoreTest {
	return &scoreTest{margin: m, lead: sequential.Scores{ScoreSample: new(results.ScoreSample), Margin: m.size}, verdict: sequential.Undecided}
}

// add counts the block that a tally has just finished. The margin is settled by
// the first look.
func (s *scoreTest) add(b *results.Block, t *results.Tally) {
	seats := float64(b.Agents[0].Seats)
	for i := range s.agents {
		s.agents[i].Add(float64(b.Agents[i].Score) / seats)
	}
	s.lead.Add(float64(b.Agents[0].Score-b.Agents[1].Score) / seats)
	s.span = t.ScoreSpan()
	s.lead.Possible = s.span.Leads()
	if t.Games()-b.Games < sequential.FirstLook {
		s.lead.Margin = s.margin.inScore(t)
	}
}

// mean returns an agent's mean score, with an interval that is valid at any stop.
func (s *scoreTest) mean(agent int) results.Estimate {
	return sequential.Scores{ScoreSample: &s.agents[agent], Possible: s.span, Margin: s.lead.Margin}.Estimate()
}
