package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"

	"github.com/bluffsim/bluffsim/results"
)

// graph sets the nodes clockwise on a circle, with their labels outside it.
func (s *sheet) graph(g *results.Graph) bool {
	n := float64(len(g.Nodes))
	if n == 0 {
		return false
	}
	var names []string
	for _, node := range g.Nodes {
		names = append(names, node.Label)
	}
	bold := labelStyle
	bold.bold = true
	nameWidth := min(bold.widest(names), s.width/4)
	largest := min(s.width/25, s.width/(1.6*n))
	radius := min((s.right-s.left)/2-nameWidth-largest-6, 90+10*n)

	// An even number of nodes is turned half a step, so that none is at the top.
	outward, top, bottom := make([]point, len(g.Nodes)), 0.0, 0.0
	for i := range outward {
		sin, cos := math.Sincos(2 * math.Pi * (float64(i) - float64(1-len(g.Nodes)%2)/2) / n)
		outward[i], top, bottom = point{sin, -cos}, min(top, -cos), max(bottom, -cos)
	}
	margin := largest + labelStyle.lineHeight() + 4
	middle := point{s.width / 2, s.y + margin - top*radius}
	centres, sizes := make([]point, len(g.Nodes)), make([]float64, len(g.Nodes))
	for i, node := range g.Nodes {
		centres[i], sizes[i] = middle.along(outward[i], radius), 4.0
		if node.Size > 0 { // and so a number
			sizes[i] += (largest - 4) * math.Sqrt(min(node.Size, 1))
		}
	}
	for _, strong := range []bool{false, true} { // so that the strong ones lie on top
		for _, a := range g.Arrows {
			if a.Strong == strong && a.From != a.To && min(a.From, a.To) >= 0 && max(a.From, a.To) < len(g.Nodes) {
				s.arrow(centres[a.From], centres[a.To], sizes[a.From]+3, sizes[a.To]+3, strong)
			}
		}
	}
	for i, node := range g.Nodes {
		colour, st := sky, labelStyle
		if node.Strong {
			colour, st = sequential.at(1), bold
		}
		s.disc(colour, centres[i], sizes[i])
		at, align := centres[i].along(outward[i], sizes[i]+6), 0.5-math.Copysign(0.5, outward[i].x)
		if math.Abs(outward[i].x) < 0.01 {
			align = centred
		}
		at.y += outward[i].y * st.size / 2
		s.text(st.fit(node.Label, nameWidth), st, at, align)
	}
	s.y = middle.y + bottom*radius + margin
	return true
}

// along returns the point that lies some way off in a direction.
func (p point) along(direction point, way float64) point {
	return point{p.x + direction.x*way, p.y + direction.y*way}
}

// arrow keeps some way from each end, and a little to its own right, so that
// two in opposite directions do not meet.
func (s *sheet) arrow(from, to point, fromGap, toGap float64, strong bool) {
	p, head := pen{color: grey, width: 1}, 9.0
	if strong {
		p, head = pen{color: vermilion, width: 2.5}, 12
	}
	length := math.Hypot(to.x-from.x, to.y-from.y)
	ahead := point{(to.x - from.x) / length, (to.y - from.y) / length}
	right := point{-ahead.y, ahead.x}
	tail, tip := from.along(ahead, fromGap).along(right, 2.5), to.along(ahead, -toGap-6).along(right, 2.5)
	neck := tip.along(ahead, -head)
	s.line(p, tail, neck)
	s.polygon(p.color, []point{tip, neck.along(right, head/3), neck.along(right, -head/3)})
}

func (s *sheet) disc(colour color.NRGBA, at point, radius float64) {
	var path vg.Path
	path.Move(point{at.x + radius, at.y}.onCanvas())
	path.Arc(at.onCanvas(), vg.Length(math.Round(radius*100)/100), 0, 2*math.Pi)
	s.fill(colour, path)
}
