package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
)

// versions returns the program's version and, on further lines, the revision of
// all that decides a result.
func versions(catalog *sim.Catalog) string {
	lines := []string{version.String(), "", "Revisions. NAME:revision=N plays an agent's earlier one."}
	for _, game := range catalog.Games() {
		var agents []string
		for _, agent := range catalog.Agents(game) {
			text := fmt.Sprint(agent.Name, " ", agent.Revision)
			for _, earlier := range slices.Backward(agent.Earlier) {
				text += fmt.Sprintf(" (or %d)", earlier.Revision)
			}
			agents = append(agents, text)
		}
		lines = append(lines, fmt.Sprintf("  %s %d: %s", game.Name, game.Revision, strings.Join(agents, ", ")))
	}
	var methods []string
	for _, config := range experiments.Kinds() {
		if method := config.Job().Method; method.Revision > 0 {
			methods = append(methods, fmt.Sprint(method.Name, " ", method.Revision))
		}
	}
	slices.Sort(methods)
	return strings.Join(append(lines, "  experiments: "+strings.Join(methods, ", "), fmt.Sprint("  metrics ", metrics.Latest)), "\n")
}
