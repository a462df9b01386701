package runner

import (
	"runtime/debug"
	"sync"
)

// Go lets the heap grow to twice what is in use. The tallies and the result of
// thousands of cells are large enough for that to matter on a login node.
const (
	manyCells     = 2000
	sparingGrowth = 30 // percent
)

// sparing counts the runs that want the lower setting, which is the process's.
var sparing struct {
	sync.Mutex
	runs, before int
}

// SpareMemory has garbage collected sooner if the plan is large, until done is called.
func (p *Plan) SpareMemory() (done func()) {
	if len(p.Cells) < manyCells {
		return func() {}
	}
	sparing.Lock()
	defer sparing.Unlock()
	if sparing.runs++; sparing.runs == 1 {
		sparing.before = debug.SetGCPercent(sparingGrowth)
	}
	return func() {
		sparing.Lock()
		defer sparing.Unlock()
		if sparing.runs--; sparing.runs == 0 {
			debug.SetGCPercent(sparing.before)
		}
	}
}

// FreeMemory hands unused memory back if the plan is large. The text of its
// result needs one long stretch, and would otherwise come on top of the gaps.
func (p *Plan) FreeMemory() {
	if len(p.Cells) >= manyCells {
		debug.FreeOSMemory()
	}
}
