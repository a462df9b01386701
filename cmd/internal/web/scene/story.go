package scene

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// How many sentences a frame holds of the story, and of what has just happened.
const longestLog, longestLatest = 60, 4

// A Line is a sentence, in pieces so that names can stand out.
type Line struct {
	Spans  []Span
	Begins bool // it opens a round
}

// A sentence is a Line before it has its names.
type sentence struct {
	text   string
	begins bool
}

// tell returns the sentences of one step, and their assumed seconds. A step is slight if
// each of them takes a second, as a deal or a quick pass does.
func (g *Game) tell(events []engine.Event) (told []sentence, seconds int, slight bool) {
	slight = true
	for i, text := range g.Tell(events, g.marks()) {
		if takes := g.Spec.Events[events[i].Kind].Seconds; text != "" {
			told = append(told, sentence{text, events[i].Kind == engine.RoundBegan})
			seconds, slight = seconds+max(takes, 1), slight && takes == 1
		}
	}
	return told, seconds, slight
}

// narrate fills in the story, and what has just happened: the last step that was not
// slight, and the last sentence since.
func (g *Game) narrate(f *Frame, events []engine.Event, steps []step) {
	var log, latest []sentence
	complete := false
	for i := len(steps) - 1; i >= 0 && len(log) < longestLog; i-- {
		start := 0
		if i > 0 {
			start = steps[i-1].events
		}
		told, seconds, slight := g.tell(events[start:steps[i].events])
		if i == len(steps)-1 && told != nil {
			// What takes long at a real table also takes longer to read.
			f.Pause = min(500+150*seconds, 2800)
		}
		switch {
		case complete || told == nil:
		case !slight:
			latest, complete = slices.Concat(told, latest), !strings.HasPrefix(told[0].text, "...")
		case latest == nil:
			latest = told[len(told)-1:]
		}
		log = slices.Concat(told, log)
	}
	f.Latest, f.Log = g.lines(latest[max(len(latest)-longestLatest, 0):]), g.lines(log)
	slices.Reverse(f.Log)
}

// lines joins a sentence that ends in "..." with one that goes on from there.
func (g *Game) lines(told []sentence) (lines []Line) {
	for i := 0; i < len(told); i++ {
		s := told[i]
		for ; i+1 < len(told) && strings.HasSuffix(s.text, "...") && strings.HasPrefix(told[i+1].text, "..."); i++ {
			s.text = strings.TrimRight(s.text, ". ") + " " + strings.TrimLeft(told[i+1].text, ". ")
		}
		lines = append(lines, Line{g.spans(s.text), s.begins})
	}
	return lines
}
