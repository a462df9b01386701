package results

import (
	"maps"
	"slices"
)

// A histogram counts each value exactly. Most are small, and skip the map.
type histogram struct {
	small []int64
	other map[int32]int64
}

func (h *histogram) add(value int32) {
	if uint(value) < uint(len(h.small)) {
		h.small[value]++
		return
	}
	h.addNew(value)
}

func (h *histogram) addNew(value int32) {
	const smallest = 256
	if value >= 0 && value < smallest {
		h.small = append(h.small, make([]int64, int(value)+1-len(h.small))...)
		h.small[value]++
		return
	}
	if h.other == nil {
		h.other = map[int32]int64{}
	}
	h.other[value]++
}

// counts returns the values that came up, in order, and how often each did.
func (h *histogram) counts() (values []int32, count map[int32]int64) {
	count = map[int32]int64{}
	maps.Copy(count, h.other)
	for value, n := range h.small {
		if n > 0 {
			count[int32(value)] = n
		}
	}
	return slices.Sorted(maps.Keys(count)), count
}

// percentile returns the least value at or below which that many percent of
// the games lie.
func (h *histogram) percentile(percent float64, games int64) int32 {
	values, count := h.counts()
	var below int64
	for _, value := range values {
		if below += count[value]; float64(below)*100 >= percent*float64(games) {
			return value
		}
	}
	return 0
}

// Spread returns the share of games in each of up to about 40 equal bins of a
// metric that is counted per game. The longest thousandth is left out, lest
// one odd game squeeze the rest together.
func (t *Tally) Spread(metric string) []Bin {
	i := t.Layout.Metric(metric)
	if i < 0 || t.per[i] >= 0 || t.games == 0 {
		return nil
	}
	h, scale := &t.spreads[i], t.Layout.Metrics[i].Scale
	values, count := h.counts()
	first, last := int64(values[0]), int64(h.percentile(99.9, t.games))
	width := (last-first)/40 + 1
	games := make([]int64, (last-first)/width+1)
	for _, value := range values {
		if bin := (int64(value) - first) / width; bin < int64(len(games)) {
			games[bin] += count[value]
		}
	}
	bins := make([]Bin, len(games))
	for b, n := range games {
		from := float64(first+int64(b)*width) - 0.5 // centres a bar on its whole numbers
		bins[b] = Bin{Round(from * scale), Round((from + float64(width)) * scale), Round(float64(n) / float64(t.games))}
	}
	return bins
}
