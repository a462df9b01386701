package runner

import (
	"context"
	"time"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// A pilot plays for about pilotTime, or up to four times as long to get the
// PilotBlocks that say something of the spread.
const (
	PilotBlocks = 4
	pilotTime   = 300 * time.Millisecond
)

// A Load is some games, spread evenly over some of a plan's cells.
type Load struct {
	Cells []int
	Games int64
}

// Work returns the most that a plan may play.
func (m Method) Work(p *Plan) []Load {
	if m.Loads != nil {
		return m.Loads(p)
	}
	all := Load{Games: p.MostGames()}
	for cell := range p.Cells {
		all.Cells = append(all.Cells, cell)
	}
	return []Load{all}
}

// A Sample is the first games of a cell, and how long they took.
type Sample struct {
	Tally   *results.Tally
	PerGame time.Duration // with all the workers at it
}

// Pilot times the first games of a cell, and plays no more than most.
func Pilot(ctx context.Context, catalog *sim.Catalog, p *Plan, cell, workers int, most int64) (Sample, error) {
	e := &pilot{least: int64(workers), most: most}
	one := &Plan{Spec: p.Spec, Cells: p.Cells[cell : cell+1]}
	_, err := (&Runner{Catalog: catalog, Workers: workers}).Run(ctx, one, e)
	return e.Sample, err
}

// A pilot doubles its games until its time is up.
type pilot struct {
	Sample
	least, most  int64
	start, round time.Time
	before       int64 // the games before this round
}

func (p *pilot) Next(tallies []*results.Tally) []Range {
	games, now := tallies[0].Games(), time.Now()
	if games == 0 {
		p.start = now
	} else {
		p.PerGame = now.Sub(p.round) / time.Duration(games-p.before) // the last round is the warmest
	}
	limit := pilotTime / 2 // the last round takes as long as all before it
	if games < PilotBlocks*tallies[0].Layout.BlockSize() {
		limit *= 4
	}
	// The first round pays for starting the agents, so there is always a second.
	if games == p.most || p.before > 0 && now.Sub(p.start) > limit {
		return nil
	}
	p.round, p.before = now, games
	return []Range{{From: games, To: min(max(2*games, p.least), p.most)}}
}

func (p *pilot) Conclude(tallies []*results.Tally) *results.Finding {
	p.Tally = tallies[0]
	return &results.Finding{}
}
