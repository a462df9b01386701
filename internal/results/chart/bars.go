package chart

import (
	"math"

	"github.com/bluffsim/bluffsim/internal/results"
)

// bars adds a row for each bar: its name, the bar, and its value and interval
// in figures. Where that leaves the bars too little room, the words go above.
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
	intervalLeft := s.right - tickStyle.widest(intervals)
	meanRight := intervalLeft - 8
	meanLeft := meanRight - valueStyle.widest(means)

	f := frame{box: box{left: s.left + labelStyle.widest(names) + 12, right: meanLeft - 18}, x: x}
	thickness, words := math.Round(min(max(120/float64(len(c.Bars)), 12), 28)), 0.0
	if f.right-f.left < 260 {
		f.left, f.right = s.left, s.right
		thickness, words = min(thickness, 16), 19
	}
	row := words + math.Round(thickness*1.5)
	spread(x, f.left, f.right, true)
	s.nameMarks(x, c.Marks)
	f.top = s.y + 5
	f.bottom = f.top + row*float64(len(c.Bars)) + 6

	zero := x.at(0)
	for i, b := range c.Bars {
		// The grid and the marks break off for words that stand above a bar.
		strip := f
		strip.top = f.top + row*float64(i)
		strip.bottom = strip.top + row
		y, wordsY := strip.top+3+(row+words)/2, strip.top+3+row/2
		if words > 0 {
			wordsY = strip.top + 13
			strip.top, strip.bottom = y-thickness/2-3, y+thickness/2+3
			s.behindBars(strip, c.Marks)
			s.text(labelStyle.fit(b.Label, meanLeft-8-s.left), labelStyle, point{s.left, wordsY}, flushLeft)
		} else {
			if i == 0 {
				s.behindBars(f, c.Marks)
			}
			s.text(b.Label, labelStyle, point{f.left - 12, wordsY}, flushRight)
		}
		s.text(means[i], valueStyle, point{meanRight, wordsY}, flushRight)
		s.text(intervals[i], tickStyle, point{s.right, wordsY}, flushRight)
		if x.shows(b.Mean) {
			colour := sky
			if b.Mean < 0 {
				colour = orange
			}
			s.rectangle(colour, box{zero, y - thickness/2, x.at(b.Mean), y + thickness/2})
			lo, hi := interval(b.Estimate)
			s.whisker(whiskerPen, point{x.at(lo), y}, point{x.at(hi), y})
		}
		if words > 0 {
			s.beforeBars(strip, c.Marks)
		}
	}
	if words == 0 {
		s.beforeBars(f, c.Marks)
	}
	s.y = f.bottom
	s.nameX(x)
	return true
}

func (s *sheet) behindBars(f frame, marks []results.Mark) {
	for _, tick := range f.x.ticks {
		s.line(gridPen, point{f.x.at(tick), f.top}, point{f.x.at(tick), f.bottom})
	}
	s.shadeMarks(f, marks)
}

func (s *sheet) beforeBars(f frame, marks []results.Mark) {
	s.line(axisPen, point{f.x.at(0), f.top}, point{f.x.at(0), f.bottom})
	s.ruleMarks(f, marks, nil)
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
