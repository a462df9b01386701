package scene

import (
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
)

// longestLog is how many sentences of the story a frame holds.
const longestLog = 60

// A Line is a sentence, in pieces so that names can stand out.
type Line struct {
	Spans  []Span
	Begins bool // it opens a round
}

// A Span is plain text or, if Seat is not 0, the name of that seat.
type Span struct {
	Text string
	Seat int
}

// Skull's box has its own words for Corgi Butt's cards.
var skullWords = strings.NewReplacer("face down", "face down", "face", "rose", "butt", "skull", "bone", "point")

// Words returns text about a game in the words of its box.
func Words(look, text string) string {
	if look == "skull" {
		return skullWords.Replace(text)
	}
	return text
}

// The game narrates with a mark and a digit for each name. So no name is ever
// reworded, and each can be found again.
const nameMark = "\ue000"

var marks = func() (marks []string) {
	for seat := range engine.MaxSeats {
		marks = append(marks, nameMark+string(rune('0'+seat)))
	}
	return marks
}()

// lines tells the events of one move, and returns their assumed seconds.
func (g *Game) lines(look string, events []engine.Event) (lines []Line, seconds int) {
	for i, text := range g.Game.Tell(events, marks[:g.Players]) {
		if text == "" {
			continue
		}
		pieces := strings.Split(Words(look, text), nameMark)
		line := Line{Spans: []Span{{Text: pieces[0]}}, Begins: events[i].Kind == engine.RoundBegan}
		for _, piece := range pieces[1:] {
			seat := int(piece[0] - '0')
			line.Spans = append(line.Spans, Span{g.Who[seat].Name, seat + 1}, Span{Text: piece[1:]})
		}
		lines, seconds = append(lines, line), seconds+max(g.Spec.Events[events[i].Kind].Seconds, 1)
	}
	return lines, seconds
}

// narrate fills in the story, and the last step that had something to tell.
func (s *sight) narrate(f *Frame, steps []step) {
	end := len(s.events)
	for i := len(steps) - 1; i >= 0 && len(f.Log) < longestLog; i-- {
		start := 0
		if i > 0 {
			start = steps[i-1].events
		}
		lines, seconds := s.game.lines(f.Look, s.events[start:end])
		if i == len(steps)-1 && lines != nil {
			// What takes long at a real table also takes longer to read.
			f.Pause = min(500+150*seconds, 2800)
		}
		if f.Latest == nil {
			f.Latest = slices.Clone(lines[max(len(lines)-4, 0):])
		}
		slices.Reverse(lines)
		f.Log, end = append(f.Log, lines...), start
	}
}

// Tell says what a move would do after the first at moves, secrets included.
func (g *Game) Tell(at int, move engine.Move) Line {
	table, _ := g.replay(at)
	before := len(table.Events())
	table.Play(move)
	lines, _ := g.lines(Look(g.Game), table.Events()[before:])
	for _, line := range lines {
		if !line.Begins {
			return line
		}
	}
	return Line{Spans: []Span{{Text: g.Format(move)}}}
}
