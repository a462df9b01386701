package scene

import (
	"regexp"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

// ThemeOf returns a game's look.
func ThemeOf(g *engine.Game) (theme tabletop.Theme) {
	if themed, ok := g.Rulebook.(tabletop.Themed); ok {
		theme = themed.Theme()
	}
	if theme.Emblem == "" {
		theme.Emblem = "cards"
	}
	return theme
}

// A game is given a mark and a digit for each name. So no name is ever reworded, and each
// can be found again.
const nameMark = "\ue000"

var marks = func() (marks []string) {
	for seat := range engine.MaxSeats {
		marks = append(marks, nameMark+string(rune('0'+seat)))
	}
	return marks
}()

func (g *Game) marks() []string { return marks[:g.Players] }

// A Span is plain text or, if Seat is not 0, the name of that seat.
type Span struct {
	Text string
	Seat int
}

// spans returns a game's text in the words of its box, with the players' names.
func (g *Game) spans(text string) []Span {
	pieces := strings.Split(ThemeOf(g.Game).Reword(text), nameMark)
	spans := []Span{{Text: pieces[0]}}
	for _, piece := range pieces[1:] {
		if piece != "" && int(piece[0]-'0') < g.Players { // a game's own text may hold the mark
			seat := int(piece[0] - '0')
			spans, piece = append(spans, Span{g.Who[seat].Name, seat + 1}), piece[1:]
		}
		spans = append(spans, Span{Text: piece})
	}
	return spans
}

// say is spans as plain text.
func (g *Game) say(text string) string {
	var said strings.Builder
	for _, span := range g.spans(text) {
		said.WriteString(span.Text)
	}
	return said.String()
}

// A Block of the rules is a paragraph or a list.
type Block struct {
	Text  string
	Items []Item
}

// An Item of a list may start with a term, such as the name of a card.
type Item struct {
	Term, Text, Art string
}

// Pictured reports whether the block is a list of cards that all have a picture.
func (b Block) Pictured() bool {
	for _, item := range b.Items {
		if item.Art == "" {
			return false
		}
	}
	return b.Items != nil
}

var (
	emptyLine = regexp.MustCompile(`\n\s*\n`)
	bullet    = regexp.MustCompile(`(?m)^\s*- `)
	termed    = regexp.MustCompile(`^([^:.]{1,40}): (.*)`)
)

// Rules returns a game's rules in words, or none if it gives none.
func Rules(g *engine.Game) (blocks []Block) {
	explained, ok := g.Rulebook.(engine.Explained)
	if !ok {
		return nil
	}
	for _, paragraph := range emptyLine.Split(explained.RulesText(), -1) {
		parts := bullet.Split(paragraph, -1)
		if text := oneLine(parts[0]); text != "" {
			blocks = append(blocks, Block{Text: text})
		}
		var list Block
		for _, part := range parts[1:] {
			item := Item{Text: oneLine(part)}
			if m := termed.FindStringSubmatch(item.Text); m != nil {
				item = Item{Term: m[1], Text: m[2], Art: artFor(m[1])}
			}
			list.Items = append(list.Items, item)
		}
		if list.Items != nil {
			blocks = append(blocks, list)
		}
	}
	return blocks
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }
