package chart

import (
	"iter"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/results"
)

// A frame is the area between two axes.
type frame struct {
	box
	x, y *scale
}

// frame adds axes, their grid and the shaded marks, and returns the area to
// draw in. The X scale ends on the data, inset from the sides.
func (s *sheet) frame(x, y *scale, marks []results.Mark, height, inset float64) frame {
	x.includeMarks(marks, false)
	y.includeMarks(marks, true)
	y.divide(int(height/38), true)
	names, most := y.labels(), s.width/4
	f := frame{box{left: s.left + min(tickStyle.widest(names), most) + 8, right: s.right}, x, y}
	if len(x.Names) > 0 {
		inset = 0
	}
	spread(x, f.left+inset, f.right-inset, false)

	if y.Label != "" {
		s.paragraph(y.Label, smallStyle)
		s.y += 5
	}
	s.nameMarks(x, marks)
	f.top = s.y + 6
	f.bottom = f.top + height
	y.from, y.to = f.bottom, f.top
	for i, tick := range y.ticks {
		s.line(gridPen, point{f.left, y.at(tick)}, point{f.right, y.at(tick)})
		s.tick(tickStyle.fit(names[i], most), point{f.left - 8, y.at(tick)}, flushRight)
	}
	s.shadeMarks(f, marks)
	s.line(axisPen, point{f.left, f.bottom}, point{f.right, f.bottom})
	for _, tick := range x.ticks {
		s.line(axisPen, point{x.at(tick), f.bottom}, point{x.at(tick), f.bottom + 4})
	}
	s.y = f.bottom + 4
	s.nameX(x)
	return f
}

// spread lays a scale from left to right, with as many ticks as have room.
func spread(x *scale, left, right float64, rounded bool) {
	x.from, x.to = left, right
	for n, bare := min(int((right-left)/42), 10), *x; ; n-- {
		*x = bare
		x.divide(n, rounded)
		if n <= 2 || float64(len(x.ticks))*(tickStyle.widest(x.labels())+12) <= right-left {
			return
		}
	}
}

// tick writes a tick's label, unless it would touch another.
func (s *sheet) tick(text string, at point, align float64) {
	room := tickStyle.room(text, at, align)
	room.left, room.right = room.left-2, room.right+2
	if s.isFree(room) {
		s.text(text, tickStyle, at, align)
	}
}

// nameX adds the labels of the ticks and of the axis under a plot.
func (s *sheet) nameX(x *scale) {
	names := x.labels()
	slot := (x.to - x.from) / float64(max(len(names), 1))
	widest := tickStyle.widest(names)
	if len(x.Names) == 0 || widest+4 <= slot || widest < 24 {
		// Short names are numbers, of which every second or third will do.
		every := 1
		if len(x.Names) > 0 {
			every = int(math.Ceil((widest + 4) / slot))
		}
		for i := 0; i < len(names); i += every {
			middle := min(max(x.at(x.ticks[i]), tickStyle.width(names[i])/2+1), s.width-tickStyle.width(names[i])/2-1)
			s.tick(names[i], point{middle, s.y + 10}, centred)
		}
		s.y += 18
	} else {
		st, every := crowded(slot)
		const longest = 110
		for i := 0; i < len(names); i += every {
			s.upright(st.fit(names[i], longest), st, point{x.at(x.ticks[i]), s.y + 5})
		}
		s.y += min(st.widest(names), longest) + 8
	}
	if x.Label != "" {
		s.centre(x.Label, smallStyle, point{(x.from + x.to) / 2, s.y + 10})
		s.y += 17
	}
}

// crowded returns the style for names that stand so far apart, and the step
// between those that have room.
func crowded(apart float64) (st style, every int) {
	st = tickStyle
	st.size = math.Floor(min(max(apart-0.5, 7), st.size))
	return st, int(math.Ceil((st.size + 0.5) / apart))
}

// ends returns the places of a mark's two sides, which are one for a line.
func ends(m results.Mark, on *scale) (from, to float64, ok bool) {
	if m.To > m.From {
		return on.at(m.From), on.at(m.To), true
	}
	return on.at(m.From), on.at(m.From), on.shows(m.From)
}

// nameMarks adds the labels of the marks on X above a plot, each on the first
// line where it has room.
func (s *sheet) nameMarks(x *scale, marks []results.Mark) {
	top := s.y
	for _, m := range marks {
		from, to, ok := ends(m, x)
		if !ok || m.OnY || m.Label == "" {
			continue
		}
		text := smallStyle.fit(m.Label, s.right-s.left)
		at := point{s.within((from+to)/2, smallStyle.width(text)), top + 8}
		for !s.isFree(smallStyle.room(text, at, centred).grown(1.5)) {
			at.y += 14
		}
		s.text(text, smallStyle, at, centred)
		s.y = max(s.y, at.y+4)
	}
}

// area returns what a mark covers.
func (f frame) area(m results.Mark) (b box, ok bool) {
	b = f.box
	switch {
	case !m.OnY:
		b.left, b.right, ok = ends(m, f.x)
	case f.y != nil:
		b.bottom, b.top, ok = ends(m, f.y)
	}
	return b, ok
}

func (s *sheet) shadeMarks(f frame, marks []results.Mark) {
	for _, m := range marks {
		if b, ok := f.area(m); ok && m.To > m.From {
			s.rectangle(faint(green, 0.13), b)
		}
	}
}

// ruleMarks draws the marks that are lines, and names those on Y.
func (s *sheet) ruleMarks(f frame, marks []results.Mark, taken []box) {
	for _, m := range marks {
		b, ok := f.area(m)
		if ok && !(m.To > m.From) {
			s.line(markPen, point{b.left, b.top}, point{b.right, b.bottom})
		}
		if !ok || !m.OnY || m.Label == "" {
			continue
		}
		text := smallStyle.fit(m.Label, (f.right-f.left)/2)
		heights := []float64{b.top - 8, b.bottom + 9}
		if b.bottom-b.top > 16 {
			heights = []float64{b.top + 9, b.bottom - 8}
		}
		var places []box
		for along := 1.0; along >= 0; along -= 0.125 {
			for _, y := range heights {
				places = append(places, smallStyle.room(text, point{f.left + 4 + along*(f.right-f.left-8), y}, along))
			}
		}
		s.place(text, slices.Values(places), f.box, taken)
	}
}

// place writes text in the first of some places that covers nothing, or else
// in the first that covers no other text. Without any, it leaves the text out.
func (s *sheet) place(text string, places iter.Seq[box], inside box, taken []box) (box, bool) {
	for _, avoid := range [][]box{taken, nil} {
		for b := range places {
			if !inside.holds(b) || !s.isFree(b.grown(1)) || slices.ContainsFunc(avoid, b.overlaps) {
				continue
			}
			if len(avoid) < len(taken) {
				s.rectangle(faint(paper, 0.8), b.grown(1))
			}
			s.text(text, smallStyle, point{b.left, (b.top + b.bottom) / 2}, flushLeft)
			return b, true
		}
	}
	return box{}, false
}
