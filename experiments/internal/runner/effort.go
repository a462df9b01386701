package runner

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/sim"
)

// A search is an agent that counts its decisions, and the network evaluations
// that they took, over its whole life.
type search interface {
	Effort() (decisions, evaluations int64)
}

// efforts sums those counts by the agents' labels. Like a timing, it covers only
// the games that this process played, and so is no part of a result.
type efforts struct {
	sync.Mutex
	counts map[string][2]int64
}

// add takes the counts of a session that is about to close, from the agents of
// its last game.
func (e *efforts) add(session *sim.Session, cell *sim.Cell, last int64) {
	e.Lock()
	defer e.Unlock()
	lineup := session.Lineup(last)
	for seat, agent := range lineup[:cell.Players] {
		if s, ok := agents.As[search](session.Agent(engine.Seat(seat))); ok {
			if e.counts == nil {
				e.counts = map[string][2]int64{}
			}
			decisions, evaluations := s.Effort()
			sum := e.counts[cell.Agents[agent]]
			e.counts[cell.Agents[agent]] = [2]int64{sum[0] + decisions, sum[1] + evaluations}
		}
	}
}

func (e *efforts) tell(say func(string)) {
	for _, label := range slices.Sorted(maps.Keys(e.counts)) {
		if sum := e.counts[label]; sum[0] > 0 && say != nil {
			say(fmt.Sprintf("%s used %.1f network evaluations a decision.", label, float64(sum[1])/float64(sum[0])))
		}
	}
}
