package results

import (
	"cmp"
	"math"
)

// A Span is the least and the greatest of some values. Its zero value has none.
type Span struct {
	Least, Most float64
	filled      bool
}

// Add widens the span to hold x.
func (s *Span) Add(x float64) {
	switch {
	case !s.filled:
		*s = Span{x, x, true}
	case x < s.Least:
		s.Least = x
	case x > s.Most:
		s.Most = x
	}
}

// Join widens the span to hold another.
func (s *Span) Join(other Span) {
	if other.filled {
		s.Add(other.Least)
		s.Add(other.Most)
	}
}

// Width returns the greatest value minus the least.
func (s Span) Width() float64 { return s.Most - s.Least }

// Leads returns the span of a difference between two values of this one.
func (s Span) Leads() Span { return Span{-s.Width(), s.Width(), true} }

// A ScoreSample holds one value for each block or group of blocks: a mean score,
// or the lead of one over another. Scores have no range that is known beforehand. Given the same
// values in the same order, its sums are the same on every processor.
type ScoreSample struct {
	n             int64
	mean, squares float64 // Welford's running mean and sum of squared distances
	seen          Span
}

// Add counts a value.
func (s *ScoreSample) Add(x float64) {
	s.n++
	distance := x - s.mean
	s.mean += distance / float64(s.n)
	s.squares += float64(distance * (x - s.mean))
	s.seen.Add(x)
}

// Count returns the number of values.
func (s *ScoreSample) Count() int64 { return s.n }

// Mean returns the mean of the values.
func (s *ScoreSample) Mean() float64 { return s.mean }

// Variance returns the variance of one value, or 0 for fewer than two.
func (s *ScoreSample) Variance() float64 { return s.squares / float64(max(s.n-1, 1)) }

// Estimate puts an interval around the mean of some games, of which a few may lie
// outside the sample's whole blocks. possible holds what one game could come to,
// going by the scores that were seen.
//
// Each end is the widest of three. Student's t serves most samples. Wilson's
// interval, for the mean as a share of the range of the blocks, reaches further
// on the side of a rare large score. And the mean could be moved by games at an
// end of possible, as many as could have failed to come up.
func (s *ScoreSample) Estimate(mean float64, games int64, possible Span, alpha float64) Estimate {
	below, above := s.margins(mean, games, possible, alpha)
	return Around(mean, below, above)
}

// Around returns a mean with an interval that reaches so far below and above it.
// It keeps more than the usual digits of a large score with a narrow interval.
func Around(mean, below, above float64) Estimate {
	digits := 6
	for size := math.Abs(mean); size > Round(1000*(below+above)) && digits < 15; size /= 10 {
		digits++
	}
	return Estimate{RoundTo(mean, digits), [2]float64{RoundTo(mean-below, digits), RoundTo(mean+above, digits)}}
}

func (s *ScoreSample) margins(mean float64, games int64, possible Span, alpha float64) (below, above float64) {
	// Scores are whole numbers, so one unit is the least that a surprise can be.
	below, above = max(mean-possible.Least, 1), max(possible.Most-mean, 1)
	if s.n < 2 { // as in Ratio.Mean
		half := max(below, above, math.Abs(mean)) / alpha
		return half, half
	}
	rare, variance := unseen(games, alpha), s.Variance()/float64(s.n)
	student := critical(s.n-1, alpha) * math.Sqrt(variance)
	below, above = max(below*rare, student), max(above*rare, student)
	if width := s.seen.Width(); width > 0 && variance > 0 {
		share := (s.mean - s.seen.Least) / width
		lo, hi := shareBounds(share, variance/(width*width), s.n, alpha)
		below, above = max(below, (share-lo)*width), max(above, (hi-share)*width)
	}
	return below, above
}

// scoreSums are what a tally keeps beyond wins in a game played for a score.
type scoreSums struct {
	single ScoreSample // every seat's score in every game
	tables Span        // of the games' mean scores

	seatTotals []int64 // over all games
	openSeats  []int64 // over those of the open block

	// These have a value for each whole block. Leads are in the order of pair.
	agents, agentLeads []ScoreSample
	seats, seatLeads   []ScoreSample
	overRest           []ScoreSample // an agent's lead over the mean of the others
}

func newScoreSums(l *Layout) *scoreSums {
	agents, seats := len(l.Agents), l.Players
	return &scoreSums{
		seatTotals: make([]int64, seats), openSeats: make([]int64, seats),
		agents: make([]ScoreSample, agents), agentLeads: make([]ScoreSample, pair(agents, 0)),
		seats: make([]ScoreSample, seats), seatLeads: make([]ScoreSample, pair(seats, 0)),
		overRest: make([]ScoreSample, agents),
	}
}

func (s *scoreSums) addGame(row *Row) {
	var total int64
	for seat, score := range row.Scores[:len(s.seats)] {
		s.single.Add(float64(score))
		s.seatTotals[seat] += int64(score)
		s.openSeats[seat] += int64(score)
		total += int64(score)
	}
	s.tables.Add(float64(total) / float64(len(s.seats)))
}

// closeBlock counts a block if it is whole. Every agent then held as many seats.
func (s *scoreSums) closeBlock(b *Block, whole bool) {
	defer clear(s.openSeats)
	if !whole {
		return
	}
	for i, own := range s.openSeats {
		s.seats[i].Add(float64(own) / float64(b.Games))
		for j, other := range s.openSeats[:i] {
			s.seatLeads[pair(i, j)].Add(float64(own-other) / float64(b.Games))
		}
	}
	var total int64
	for i := range b.Agents {
		total += b.Agents[i].Score
	}
	seats, others := float64(b.Agents[0].Seats), float64(max(len(b.Agents)-1, 1))
	for i := range b.Agents {
		own := b.Agents[i].Score
		s.agents[i].Add(float64(own) / seats)
		s.overRest[i].Add((float64(own) - float64(total-own)/others) / seats)
		for j := range i {
			s.agentLeads[pair(i, j)].Add(float64(own-b.Agents[j].Score) / seats)
		}
	}
}

// ScoreSpan returns the least and the greatest score of any seat so far, in a
// game played for a score.
func (t *Tally) ScoreSpan() Span { return t.scores.single.seen }

// ScoreDeviation returns the standard deviation of a seat's score in one game,
// or 1 if all scores were the same, in a game played for a score. It is the
// yardstick for what counts as a large lead.
func (t *Tally) ScoreDeviation() float64 {
	if variance := t.scores.single.Variance(); variance > 0 {
		return math.Sqrt(variance)
	}
	return 1
}

// ScoreDeviation returns the mean of that of the tallies which have games.
func ScoreDeviation(tallies []*Tally) float64 {
	var deviations ScoreSample
	for _, t := range tallies {
		if t.games > 0 {
			deviations.Add(t.ScoreDeviation())
		}
	}
	return cmp.Or(deviations.mean, 1)
}

// agentSpan returns what an agent's mean score in a game could come to. One that
// fills the table gets the table's mean, which in a zero-sum game never varies.
func (t *Tally) agentSpan() Span {
	if len(t.Layout.Agents) == 1 {
		return t.scores.tables
	}
	return t.ScoreSpan()
}
