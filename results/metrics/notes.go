package metrics

import "github.com/bluffsim/bluffsim/results"

// Notes returns what a reader must know of a layout's metrics.
func Notes(l *results.Layout) []string {
	if i := l.Metric(Minutes); i >= 0 && l.Metrics[i].Assumed {
		return []string{"Minutes rest on assumed seconds per move. Calibrate them with --playtests."}
	}
	return nil
}
