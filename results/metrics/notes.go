package metrics

import "github.com/bluffsim/bluffsim/results"

// Notes returns what a reader must know of a layout's metrics.
func Notes(l *results.Layout) []string {
	if i := l.Metric(Minutes); i >= 0 && l.Metrics[i].Assumed {
		return []string{"Minutes rest on assumed seconds per move."}
	}
	return nil
}

// Steps returns what the reader can do about those notes.
func Steps(l *results.Layout) []results.Step {
	if Notes(l) == nil {
		return nil
	}
	return []results.Step{{Purpose: "To fit the minutes to real games", Option: "playtests"}}
}
