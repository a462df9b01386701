package playtest

import (
	"fmt"
	"strconv"

	"github.com/bluffsim/bluffsim/results"
)

// remarks go with the result: what was left out or assumed, and why to doubt it.
type remarks struct{ notes, warnings []string }

func (r *remarks) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *remarks) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *remarks) noteLeftOut(what string, lines []int) {
	if len(lines) > 0 {
		r.note("Left out of the playtests as %s: %s.", what, lineList(lines))
	}
}

// lineList writes "line 4" or "lines 4, 7 and 9".
func lineList(lines []int) string {
	var texts []string
	for _, line := range lines {
		texts = append(texts, strconv.Itoa(line))
	}
	if len(lines) == 1 {
		return "line " + texts[0]
	}
	return "lines " + shortList(texts)
}

// shortList is results.List for what a file can hold thousands of.
func shortList(texts []string) string {
	const most = 20
	if len(texts) > most {
		texts = append(texts[:most:most], fmt.Sprintf("%d more", len(texts)-most))
	}
	return results.List(texts)
}
