package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A sheet collects a drawing until its height is known. It measures in points
// from the top left corner.
type sheet struct {
	width       float64
	left, right float64 // the margins' inner edges
	y           float64 // how far down it is filled
	steps       []func(vg.Canvas)
	labels      []label // all text, for later labels to keep clear of
}

// A label is text and the room that it takes.
type label struct {
	text string
	box
}

type point struct{ x, y float64 }

type box struct{ left, top, right, bottom float64 }

func (b box) overlaps(o box) bool {
	return b.left < o.right && o.left < b.right && b.top < o.bottom && o.top < b.bottom
}

func (b box) holds(o box) bool {
	return b.left <= o.left && o.right <= b.right && b.top <= o.top && o.bottom <= b.bottom
}

func (b box) grown(by float64) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) corners() []point {
	return []point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

type pen struct {
	color  color.NRGBA
	width  float64
	dashes []float64
}

func newSheet(width float64) *sheet {
	margin := 20.0
	if width < Wide {
		margin = 8
	}
	return &sheet{width: width, left: margin, right: width - margin, y: margin}
}

func (s *sheet) size() (width, height vg.Length) {
	return vg.Length(s.width), vg.Length(math.Ceil(s.y))
}

func (s *sheet) paint(c vg.Canvas) {
	_, height := s.size()
	c.Push()
	c.Translate(vg.Point{Y: height})
	for _, step := range s.steps {
		step(c)
	}
	c.Pop()
}

// onCanvas turns a point over, because a canvas counts upwards.
func (p point) onCanvas() vg.Point {
	return vg.Point{X: vg.Length(math.Round(p.x*100) / 100), Y: vg.Length(math.Round(-p.y*100) / 100)}
}

func through(points []point) (path vg.Path) {
	path.Move(points[0].onCanvas())
	for _, p := range points[1:] {
		path.Line(p.onCanvas())
	}
	return path
}

func (s *sheet) fill(colour color.NRGBA, path vg.Path) {
	path.Close()
	s.steps = append(s.steps, func(c vg.Canvas) {
		c.SetColor(colour)
		c.Fill(path)
	})
}

func (s *sheet) polygon(colour color.NRGBA, points []point) { s.fill(colour, through(points)) }

func (s *sheet) rectangle(colour color.NRGBA, b box) { s.polygon(colour, b.corners()) }

func (s *sheet) stroke(p pen, path vg.Path) {
	var dashes []vg.Length
	for _, dash := range p.dashes {
		dashes = append(dashes, vg.Length(dash))
	}
	s.steps = append(s.steps, func(c vg.Canvas) {
		c.SetColor(p.color)
		c.SetLineWidth(vg.Length(p.width))
		c.SetLineDash(dashes, 0)
		c.Stroke(path)
	})
}

func (s *sheet) line(p pen, points ...point) { s.stroke(p, through(points)) }

func (s *sheet) outline(p pen, b box) {
	path := through(b.corners())
	path.Close()
	s.stroke(p, path)
}

// whisker draws an error bar, with a cap across each end.
func (s *sheet) whisker(p pen, from, to point) {
	across := point{3, 0}
	if from.x != to.x {
		across = point{0, 3}
	}
	if from != to {
		s.line(p, from, to)
		for _, end := range []point{from, to} {
			s.line(p, point{end.x - across.x, end.y - across.y}, point{end.x + across.x, end.y + across.y})
		}
	}
}

// dot draws the nth of a few shapes, which tell curves apart without colour.
func (s *sheet) dot(colour color.NRGBA, at point, radius float64, n int) {
	shape := []struct{ sides, turn, size float64 }{{16, 0, 1}, {4, 0.5, 1.25}, {3, 0, 1.4}, {4, 0, 1.3}, {3, 0.5, 1.4}}[n%5]
	var corners []point
	for i := range int(shape.sides) {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) + shape.turn) / shape.sides)
		corners = append(corners, point{at.x + sin*radius*shape.size, at.y - cos*radius*shape.size})
	}
	s.polygon(colour, corners)
}
