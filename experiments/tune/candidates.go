package tune

// scatter returns the first round's settings: a Latin hypercube, which covers
// each axis evenly, with the default in place of the first if it is in range.
func (t *tuner) scatter() []point {
	points := make([]point, t.perRound())
	for i := range points {
		points[i] = make(point, len(t.axes))
	}
	for a := range t.axes {
		for i := range points {
			j := t.rand.Below(i + 1)
			points[i][a] = points[j][a]
			points[j][a] = t.axes[a].spread((float64(i) + t.rand.Float64()) / float64(len(points)))
		}
		if position, ok := t.axes[a].position(t.base.Setting[t.axes[a].key]); ok {
			points[0][a] = t.axes[a].snap(position)
		}
	}
	return points
}

// candidates returns the settings that a round chooses among: the model's peak,
// some near it, and some from anywhere.
func (t *tuner) candidates() []point {
	const each = 100
	peak := t.model.peak()
	points := []point{peak}
	for i := range 3 * each {
		at := make(point, len(t.axes))
		for a := range at {
			axis, draw := &t.axes[a], t.rand.Float64()
			switch reach := [...]float64{0, 0.2, 0.6}[i/each]; {
			case reach == 0 || t.rand.Below(2*len(at)) == 0:
				at[a] = axis.spread(draw)
			case axis.unordered:
				at[a] = peak[a]
			default:
				at[a] = axis.snap(peak[a] + float64(reach*(draw-0.5)))
			}
		}
		points = append(points, at)
	}
	return points
}

// alongAxes returns settings that differ from the model's peak on one axis.
func (t *tuner) alongAxes() (points []point) {
	const each, most = 6, 24
	peak := t.model.peak()
	for a := range t.axes {
		steps := t.axes[a].steps(each)
		for _, position := range steps[:min(len(steps), most)] {
			points = append(points, peak.with(a, position))
		}
	}
	return points
}
