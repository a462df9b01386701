package chart

import (
	"cmp"
	"math"

	"github.com/bluffsim/bluffsim/results"
)

func (s *sheet) heat(c *results.Chart) bool {
	h := c.Heat
	rows, columns, strong := len(h.Cells), 0, 0
	key := newScale(h.Scale)
	var texts []string
	for _, row := range h.Cells {
		columns = max(columns, len(row))
		for _, cell := range row {
			texts = append(texts, cell.Text)
			if cell.Strong {
				strong++
			}
			if !cell.Empty {
				key.include(cell.Value)
			}
		}
	}
	if columns == 0 {
		return false
	}
	coloured := key.lo <= key.hi
	colours := colourScale(key, h.Mid)

	if c.Y.Label != "" {
		s.paragraph(c.Y.Label, smallStyle)
		s.y += 4
	}
	x := newScale(results.Axis{Label: c.X.Label, Names: exactly(c.X.Names, columns)})
	names := exactly(c.Y.Names, rows)
	nameWidth := min(tickStyle.widest(names), s.width/4)
	left := s.left + nameWidth + 8
	spread(x, left, s.right, false)
	width := (s.right - left) / float64(columns)
	height := rowHeight(float64(rows), width)
	nameStyle, every := crowded(height)
	st, written := cellStyle(texts, width, height)
	gap := min(width/16, height/16, 1)
	for i, row := range h.Cells {
		top := s.y + float64(i)*height
		if i%every == 0 {
			s.text(nameStyle.fit(names[i], nameWidth), nameStyle, point{left - 8, top + height/2}, flushRight)
		}
		for j, cell := range row {
			b := box{left + float64(j)*width, top, left + float64(j+1)*width, top + height}.grown(-gap)
			middle, colour := point{(b.left + b.right) / 2, top + height/2}, paper
			if cell.Empty || !key.shows(cell.Value) {
				s.outline(pen{color: gridGrey, width: min(gap, 0.75)}, b.grown(-gap/2))
				if cell.Text == "" || !written {
					s.dot(emptyGrey, middle, 1.5*gap, 1)
				}
			} else {
				colour = colours.at(keyShare(key, cell.Value))
				s.rectangle(colour, b)
			}
			st.bold, st.color = cell.Strong, legibleOn(colour)
			if cell.Strong && strong > max(rows, columns) {
				// So many heavy frames would drown the colours.
				s.outline(pen{color: faint(st.color, 0.55), width: max(0.75*gap, 0.4)}, b.grown(-2.5*gap))
			} else if cell.Strong {
				s.outline(pen{color: ink, width: max(2*gap, 1)}, b)
			}
			if written {
				s.text(cell.Text, st, middle, centred)
			}
		}
	}
	s.y += float64(rows) * height
	s.nameX(x)
	if len(key.Names) > 0 {
		s.swatches(key, colours, left)
	} else if coloured {
		s.colourKey(key, colours, left)
	}
	return true
}

// colourScale sets the ends of a key that has seen the values, and returns its
// colours. Equal steps to either side of mid get equally strong ones.
func colourScale(key *scale, mid *float64) ramp {
	if len(key.Names) > 0 {
		key.divide(0, false)
	}
	if mid == nil || !key.shows(*mid) || key.lo > key.hi {
		return sequential
	}
	if m := *mid; key.Log {
		reach := max(key.hi/m, m/key.lo, 1.01)
		key.lo, key.hi = m/reach, m*reach
	} else {
		reach := cmp.Or(max(key.hi-m, m-key.lo), 0.1)
		key.lo, key.hi = m-reach, m+reach
	}
	return diverging
}

// rowHeight gives a few rows of cells ample room, and squeezes many together.
func rowHeight(rows, cellWidth float64) float64 {
	ample := min(max(cellWidth*0.55, 30), max(44, 150/rows), 75)
	squeezed := max(520/rows, min(cellWidth, 12))
	return min(ample, squeezed, tallest/rows)
}

// exactly returns n names, whether or not there are so many.
func exactly(names []string, n int) []string {
	all := make([]string, n)
	copy(all, names)
	return all
}

// cellStyle returns the largest style in which every text fits its cell, if
// one is large enough to read.
func cellStyle(texts []string, width, height float64) (st style, ok bool) {
	if height < 12 {
		return st, false
	}
	st = valueStyle
	st.size = math.Floor(min(st.size, height-4, st.size*(width-9)/max(st.widest(texts), 1))*2) / 2
	return st, st.size >= 7
}

// keyShare is key.share for a key whose values may all be the same.
func keyShare(key *scale, v float64) float64 {
	if key.lo == key.hi {
		return 0.5
	}
	return key.share(v)
}

// colourKey adds a strip that says what the colours stand for.
func (s *sheet) colourKey(key *scale, colours ramp, left float64) {
	middle, half := (left+s.right)/2, min(s.right-left, 280)/2
	spread(key, middle-half, middle+half, false)
	s.y += 14
	const steps = 70
	for i := range steps {
		// Each piece runs on under the next, so that no seams show.
		s.rectangle(colours.at((float64(i)+0.5)/steps), box{key.from + 2*half*float64(i)/steps, s.y, min(key.from+2*half*float64(i+2)/steps, key.to), s.y + 10})
	}
	s.y += 10
	for _, tick := range key.ticks {
		s.line(axisPen, point{key.at(tick), s.y}, point{key.at(tick), s.y + 3})
	}
	s.y += 2
	s.nameX(key)
}

// swatches is colourKey for colours that stand for categories.
func (s *sheet) swatches(key *scale, colours ramp, left float64) {
	const side = 12
	slot := min(smallStyle.widest(key.Names)+side+24, (s.right-left)/float64(len(key.Names)))
	left = (left + s.right - slot*float64(len(key.Names))) / 2
	s.y += 10
	for i, name := range key.Names {
		b := box{left + slot*float64(i), s.y, left + slot*float64(i) + side, s.y + side}
		s.rectangle(colours.at(key.share(float64(i))), b)
		s.outline(pen{color: emptyGrey, width: 0.5}, b)
		s.text(smallStyle.fit(name, slot-side-8), smallStyle, point{b.right + 5, s.y + side/2}, flushLeft)
	}
	s.y += side
}
