package chart

import (
	"image/color"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"

	"github.com/bluffsim/bluffsim/internal/phrase"
)

var regular, bold = typeface(liberationsansregular.TTF), typeface(liberationsansbold.TTF)

// typeface parses a font when it is first used, not when the program starts.
func typeface(ttf []byte) func() *opentype.Font {
	return sync.OnceValue(func() *opentype.Font {
		f, err := opentype.Parse(ttf)
		if err != nil {
			panic(err) // the font is built in
		}
		return f
	})
}

type style struct {
	size  float64
	bold  bool
	color color.NRGBA
}

func (st style) face() font.Face {
	f := font.Font{Typeface: "Liberation", Variant: "Sans", Size: vg.Length(st.size)}
	if st.bold {
		f.Weight = xfont.WeightBold
		return font.Face{Font: f, Face: bold()}
	}
	return font.Face{Font: f, Face: regular()}
}

func (st style) lineHeight() float64 { return math.Round(st.size * 1.35) }

// clean makes one line of characters that XML allows.
func clean(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == 0xfffe || r == 0xffff { // which XML forbids
			return ' '
		}
		return r
	}, phrase.Printable(text))
	return strings.Join(strings.Fields(text), " ")
}

func lacks(face font.Face, r rune) bool {
	if r <= unicode.MaxASCII {
		return false
	}
	glyph, _ := face.Face.GlyphIndex(nil, r)
	return glyph == 0
}

// oneFont is a canvas with no other font to fall back on. It draws a box for a
// character that the font lacks, where nothing at all would show.
type oneFont struct{ vg.Canvas }

func (c oneFont) FillString(face font.Face, at vg.Point, text string) {
	c.Canvas.FillString(face, at, strings.Map(func(r rune) rune {
		if lacks(face, r) {
			return '□'
		}
		return r
	}, text))
}

// explainBoxes adds a line to a finished sheet on which oneFont would draw any.
func (s *sheet) explainBoxes() {
	face := labelStyle.face()
	if slices.ContainsFunc(s.labels, func(l label) bool {
		return strings.ContainsFunc(l.text, func(r rune) bool { return lacks(face, r) })
	}) {
		s.y -= s.left / 2
		s.paragraph("□ is a character that this picture's font lacks. The SVG file beside it has them all.", noteStyle)
		s.y += s.left / 2
	}
}

// width measures text. A character that the font lacks, such as a Chinese one,
// gets the room that a browser will need to take it from another font.
func (st style) width(text string) float64 {
	face, lacking := st.face(), 0
	known := strings.Map(func(r rune) rune {
		if lacks(face, r) {
			lacking++
			return -1
		}
		return r
	}, clean(text))
	return float64(face.Width(known)) + float64(lacking)*st.size
}

func (st style) widest(texts []string) (width float64) {
	for _, text := range texts {
		width = max(width, st.width(text))
	}
	return width
}

// mostOnALine is more characters than any line has room for.
const mostOnALine = 250

// fit cuts out the middle of text that is too wide. Labels such as
// mcts:sims=100 and mcts:sims=200 differ at their ends.
func (st style) fit(text string, width float64) string {
	runes := []rune(clean(text))
	if len(runes) <= mostOnALine && st.width(text) <= width+0.01 {
		return string(runes)
	}
	keep := func(n int) string { return string(runes[:n/2]) + "…" + string(runes[len(runes)-(n+1)/2:]) }
	return keep(sort.Search(min(len(runes), mostOnALine), func(n int) bool { return st.width(keep(n+1)) > width }))
}

// wrap breaks text into at most so many lines, at spaces where there are any.
func (st style) wrap(text string, width float64, most int) (lines []string) {
	for text = clean(text); text != ""; {
		runes := []rune(text)
		n := sort.Search(min(len(runes), mostOnALine), func(n int) bool { return st.width(string(runes[:n+1])) > width })
		if n == len(runes) || len(lines) == most-1 {
			return append(lines, st.fit(text, width))
		}
		line := string(runes[:max(n, 1)])
		if space := strings.LastIndexByte(string(runes[:n+1]), ' '); space > 0 {
			line = text[:space]
		}
		lines, text = append(lines, line), strings.TrimSpace(text[len(line):])
	}
	return lines
}

// How text lies about its anchor: the share of it that is to the left.
const (
	flushLeft  = 0
	centred    = 0.5
	flushRight = 1
)

// room returns where text would lie. at.y is the middle of its line.
func (st style) room(text string, at point, align float64) box {
	width := st.width(text)
	left := at.x - align*width
	return box{left, at.y - st.size/2, left + width, at.y + st.size/2}
}

func (s *sheet) text(text string, st style, at point, align float64) {
	room := st.room(text, at, align)
	s.write(label{text, room}, st, point{room.left, at.y + 0.35*st.size}, 0)
}

// upright writes text that reads upwards and ends at a point.
func (s *sheet) upright(text string, st style, end point) {
	room := box{end.x - st.size/2, end.y, end.x + st.size/2, end.y + st.width(text)}
	s.write(label{text, room}, st, point{end.x + 0.35*st.size, room.bottom}, math.Pi/2)
}

func (s *sheet) write(l label, st style, start point, angle float64) {
	if l.text = clean(l.text); l.text == "" {
		return
	}
	s.labels = append(s.labels, l)
	s.steps = append(s.steps, func(c vg.Canvas) {
		c.SetColor(st.color)
		if angle == 0 {
			c.FillString(st.face(), start.onCanvas(), l.text)
			return
		}
		c.Push()
		c.Translate(start.onCanvas())
		c.Rotate(angle)
		c.FillString(st.face(), vg.Point{}, l.text)
		c.Pop()
	})
}

// paragraph adds text across the sheet.
func (s *sheet) paragraph(text string, st style) {
	for _, line := range st.wrap(text, s.right-s.left, 6) {
		s.text(line, st, point{s.left, s.y + st.lineHeight()/2}, flushLeft)
		s.y += st.lineHeight()
	}
}

// centre writes text about a point, or as near as the margins let it.
func (s *sheet) centre(text string, st style, at point) {
	text = st.fit(text, s.right-s.left)
	s.text(text, st, point{s.within(at.x, st.width(text)), at.y}, centred)
}

// within moves the middle of something inside the margins.
func (s *sheet) within(x, width float64) float64 {
	return min(max(x, s.left+width/2), s.right-width/2)
}

// isFree reports whether no text lies in a box.
func (s *sheet) isFree(b box) bool {
	for _, l := range s.labels {
		if l.overlaps(b) {
			return false
		}
	}
	return true
}
