package chart

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

func (s *sheet) curves(c *results.Chart) bool {
	x, y := newScale(c.X), newScale(c.Y)
	var lines, dots []results.Curve
	for _, curve := range c.Curves {
		curve.Points = slices.DeleteFunc(slices.Clone(curve.Points), func(p results.Point) bool {
			return !x.shows(p.X) || !y.shows(p.Mean)
		})
		slices.SortStableFunc(curve.Points, func(a, b results.Point) int { return cmp.Compare(a.X, b.X) })
		for _, p := range curve.Points {
			x.include(p.X)
			y.includeEstimate(p.Estimate)
		}
		if len(curve.Points) == 1 {
			dots = append(dots, curve)
		} else if len(curve.Points) > 1 {
			lines = append(lines, curve)
		}
	}
	if len(lines)+len(dots) == 0 {
		return false
	}
	s.legend(lines)
	// Many dots need more height for their labels.
	height := max(130+s.width/5, min(float64(len(dots))*7000/s.width, tallest))
	f := s.frame(x, y, c.Marks, height, 16)

	if len(x.Names) == 0 {
		for i, curve := range lines {
			s.band(f, curve, i)
		}
	}
	var taken []box
	for i, curve := range lines {
		taken = append(taken, s.curve(f, curve, i, len(lines))...)
	}
	colour := blue
	if len(lines) > 0 {
		colour = grey // or they would seem to belong to the first curve
	}
	for _, dot := range dots {
		at := f.at(dot.Points[0])
		taken = append(taken, s.errorBar(f, dot.Points[0], at.x, pen{color: colour, width: 1.25}), around(at, 5))
		s.dot(colour, at, 4, 0)
	}
	s.ruleMarks(f, c.Marks, taken)
	// From the top down, so that labels keep the order of their dots.
	slices.SortStableFunc(dots, func(a, b results.Curve) int { return cmp.Compare(b.Points[0].Mean, a.Points[0].Mean) })
	for _, dot := range dots {
		taken = append(taken, s.nameDot(f, dot, taken)...)
	}
	return true
}

func (f frame) at(p results.Point) point { return point{f.x.at(p.X), f.y.at(p.Mean)} }

func around(p point, radius float64) box { return box{p.x, p.y, p.x, p.y}.grown(radius) }

// curvePen returns the pen of the nth curve. Dashes take over when the colours
// run out.
func curvePen(n int) pen {
	dashes := [][]float64{nil, {6, 3}, {2, 2}}[n/len(palette)%3]
	return pen{palette[n%len(palette)], 2, dashes}
}

// legend adds a sample and the name of each curve.
func (s *sheet) legend(curves []results.Curve) {
	const sample, gap = 30, 16
	x := s.left
	for i, curve := range curves {
		if curve.Label == "" {
			continue
		}
		name := smallStyle.fit(curve.Label, s.right-s.left-sample)
		width := sample + smallStyle.width(name)
		if x > s.left && x+width > s.right {
			x, s.y = s.left, s.y+17
		}
		s.line(curvePen(i), point{x, s.y + 6}, point{x + sample - 6, s.y + 6})
		s.dot(curvePen(i).color, point{x + sample/2 - 3, s.y + 6}, 3, i)
		s.text(name, smallStyle, point{x + sample, s.y + 6}, flushLeft)
		x += width + gap
	}
	if x > s.left {
		s.y += 24
	}
}

func (s *sheet) band(f frame, curve results.Curve, n int) {
	var upper, lower []point
	for _, p := range curve.Points {
		lo, hi := interval(p.Estimate)
		upper, lower = append(upper, point{f.x.at(p.X), f.y.at(hi)}), append(lower, point{f.x.at(p.X), f.y.at(lo)})
	}
	if !slices.Equal(upper, lower) {
		slices.Reverse(lower)
		s.polygon(faint(curvePen(n).color, 0.17), append(upper, lower...))
	}
}

// curve draws the nth of so many curves, and returns what it covers. Nothing
// lies between categories, so there the dots stand side by side with error
// bars, and the line only leads the eye.
func (s *sheet) curve(f frame, curve results.Curve, n, of int) (taken []box) {
	p := curvePen(n)
	var points []point
	for _, estimate := range curve.Points {
		at := f.at(estimate)
		if len(f.x.Names) > 0 {
			slot := (f.right - f.left) / float64(len(f.x.Names))
			at.x += (float64(n) - float64(of-1)/2) * min(slot*0.6/float64(of), 10)
			taken = append(taken, s.errorBar(f, estimate, at.x, pen{color: p.color, width: 1.25}))
		}
		points = append(points, at)
	}
	line := p
	if len(f.x.Names) > 0 {
		line.color, line.width = faint(p.color, 0.45), 1.25
	}
	s.line(line, points...)
	for i, at := range points {
		if float64(len(points)) <= (f.right-f.left)/12 || len(f.x.Names) > 0 {
			s.dot(p.color, at, 3, n)
		}
		taken = append(taken, trail(at, points[max(i-1, 0)], 3)...)
	}
	return taken
}

func (s *sheet) errorBar(f frame, p results.Point, x float64, with pen) box {
	lo, hi := interval(p.Estimate)
	s.whisker(with, point{x, f.y.at(lo)}, point{x, f.y.at(hi)})
	return box{x - 3, f.y.at(hi), x + 3, f.y.at(lo)}
}

// nameDot puts a label beside its dot or, in a crowd, further off with a line
// that crosses no text. It returns what that line covers.
func (s *sheet) nameDot(f frame, dot results.Curve, taken []box) []box {
	at, text := f.at(dot.Points[0]), smallStyle.fit(dot.Label, (f.right-f.left)/2-10)
	width := smallStyle.width(text)
	end := func(b box) point { return point{min(max(at.x, b.left-3), b.right+3), (b.top + b.bottom) / 2} }
	inside := box{f.left, f.top - 6, f.right, f.bottom}
	crosses := func(b box) bool {
		return slices.ContainsFunc(trail(at, end(b), 0.5), func(step box) bool { return !s.isFree(step) })
	}
	places := func(mayCross bool) iter.Seq[box] {
		return func(yield func(box) bool) {
			for reach := 8.0; reach < max(f.right-f.left, f.bottom-f.top); reach += 2 + reach/8 {
				for _, angle := range []float64{0, -0.3, 0.3, -0.6, 0.6, -0.9, 0.9, -1.2, 1.2, -1.45, 1.45} {
					sin, cos := math.Sincos(angle)
					for _, left := range []float64{at.x + reach*cos, at.x - reach*cos - width} {
						y := at.y + reach*sin
						b := box{left, y - smallStyle.size/2, left + width, y + smallStyle.size/2}
						if inside.holds(b) && s.isFree(b) && (mayCross || !crosses(b)) && !yield(b) {
							return
						}
					}
				}
			}
		}
	}
	b, ok := s.place(text, places(false), inside, taken)
	if !ok {
		b, ok = s.place(text, places(true), inside, taken)
	}
	if !ok || text == "" || math.Hypot(end(b).x-at.x, end(b).y-at.y) < 10 {
		return nil
	}
	s.line(pen{color: faint(grey, 0.7), width: 0.6}, at, end(b))
	return trail(at, end(b), 0.5)
}

// trail covers a line with small boxes.
func trail(from, to point, radius float64) (boxes []box) {
	for t, step := 0.0, 6/max(math.Hypot(to.x-from.x, to.y-from.y), 6); t <= 1; t += step {
		boxes = append(boxes, around(point{from.x + t*(to.x-from.x), from.y + t*(to.y-from.y)}, radius))
	}
	return boxes
}
