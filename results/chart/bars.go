package chart

import (
	"math"

	"github.com/bluffsim/bluffsim/results"
)

// bars adds a row for each bar: its name, the bar, and its value and interval
// in figures. Where that leaves the bars too little room, the interval goes
// under the value, and then long names go above their bars.
func (s *sheet) bars(c *results.Chart) bool {
	x := newScale(c.X)
	x.include(0)
	x.includeMarks(c.Marks, false)
	var names, means, intervals []string
	for _, b := range c.Bars {
		if x.shows(b.Mean) {
			x.includeEstimate(b.Estimate)
		}
		mean, between := x.words(b.Estimate)
		names, means, intervals = append(names, b.Label), append(means, mean), append(intervals, between)
	}
	meanRight, intervalStyle, drop := s.right-tickStyle.widest(intervals)-8, tickStyle, 0.0
	f := frame{box: box{left: s.left + labelStyle.widest(names) + 10, right: meanRight - valueStyle.widest(means) - 18}, x: x}
	thickness := math.Round(min(max(120/float64(len(c.Bars)), 12), 28))
	row := math.Round(thickness * 1.5)
	if f.right-f.left < 300 {
		meanRight, intervalStyle.size, drop, row = s.right, 9.5, 6, max(row, 30)
		f.right = s.right - max(valueStyle.widest(means), intervalStyle.widest(intervals)) - 10
	}
	above := 0.0
	if f.right-f.left < s.width*0.4 {
		f.left, thickness, above, row = s.left, 16, 18, 42
	}
	spread(x, f.left, f.right, true)
	s.nameMarks(x, c.Marks)
	f.top = s.y + 5
	f.bottom = f.top + row*float64(len(c.Bars)) + 6
	middle := func(i int) float64 { return f.top + 3 + row*float64(i) + (row+above)/2 }

	for _, tick := range x.ticks {
		s.line(gridPen, point{x.at(tick), f.top}, point{x.at(tick), f.bottom})
	}
	s.shadeMarks(f, c.Marks)
	for i, b := range c.Bars {
		if y := middle(i); x.shows(b.Mean) {
			colour := sky
			if b.Mean < 0 {
				colour = orange
			}
			s.rectangle(colour, box{x.at(0), y - thickness/2, x.at(b.Mean), y + thickness/2})
			lo, hi := interval(b.Estimate)
			s.whisker(whiskerPen, point{x.at(lo), y}, point{x.at(hi), y})
		}
	}
	s.line(axisPen, point{x.at(0), f.top}, point{x.at(0), f.bottom})
	s.ruleMarks(f, c.Marks, nil)
	for i, name := range names {
		y := middle(i)
		if above > 0 {
			name, at := labelStyle.fit(name, f.right-f.left), point{f.left, y - above}
			s.rectangle(paper, labelStyle.room(name, at, flushLeft).grown(2))
			s.text(name, labelStyle, at, flushLeft)
		} else {
			s.text(name, labelStyle, point{f.left - 10, y}, flushRight)
		}
		if intervals[i] != "" {
			s.text(intervals[i], intervalStyle, point{s.right, y + drop}, flushRight)
			y -= drop
		}
		s.text(means[i], valueStyle, point{meanRight, y}, flushRight)
	}
	s.y = f.bottom
	s.nameX(x)
	return true
}

func (s *sheet) histogram(c *results.Chart) bool {
	x, y := newScale(c.X), newScale(c.Y)
	y.include(0)
	var bins []results.Bin
	for _, b := range c.Bins {
		if x.shows(b.From) && x.shows(b.To) && y.shows(b.Share) {
			bins = append(bins, b)
			x.include(b.From, b.To)
			y.include(b.Share)
		}
	}
	if len(bins) == 0 {
		return false
	}
	// Bins that are centred on whole numbers need no ticks between them.
	x.whole = x.whole || bins[0].To-bins[0].From == 1
	inset := 6.0
	if len(bins) < 4 {
		inset = s.width * 0.1 * float64(4-len(bins))
	}
	f := s.frame(x, y, c.Marks, 100+s.width/5, inset)
	var taken []box
	for _, b := range bins {
		left, right := x.at(b.From), x.at(b.To)
		gap := min((right-left)/10, 0.75)
		if left == right {
			gap = -4
		}
		if bar := (box{left + gap, y.at(b.Share), right - gap, f.bottom - 0.5}); bar.top < bar.bottom {
			s.rectangle(sky, bar)
			taken = append(taken, bar)
		}
	}
	s.ruleMarks(f, c.Marks, taken)
	return true
}
