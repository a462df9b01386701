package results

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

func layout(players int, agents ...string) *Layout {
	return &Layout{
		Players: players, Agents: agents, Endings: []string{"won", Forfeit}, Bluff: "a lie",
		Metrics: []Metric{
			{Name: "seconds", Scale: 1.0 / 60},
			{Name: "sales", Scale: 1, Hidden: true},
			{Name: "price", Scale: 1, Per: "sales"},
		},
	}
}

// Four games, worked out by hand.
func fourGames() []Row {
	return []Row{
		{Index: 0, Hash: 1, Lineup: [8]uint8{0, 1}, Winners: 0b01, Scores: [8]int32{10, 2}, Metrics: []int32{60, 1, 50},
			Bluffs: [8]engine.Bluffs{{Chances: 4, Made: 2, Paid: 1}}},
		{Index: 1, Hash: 2, Lineup: [8]uint8{1, 0}, Winners: 0b11, Scores: [8]int32{6, 6}, Metrics: []int32{120, 0, 0}},
		{Index: 2, Hash: 4, Lineup: [8]uint8{0, 1}, Winners: 0b01, Scores: [8]int32{8, -4}, Metrics: []int32{180, 3, 30}},
		{Index: 3, Hash: 8, Lineup: [8]uint8{1, 0}, Winners: 0b10, Forfeits: 0b01, Ending: 1, Metrics: []int32{600, 0, 0}},
	}
}

func TestSummaryByHand(t *testing.T) {
	tally := NewTally(layout(2, "a", "b"))
	tally.Add(fourGames())
	s := tally.Summary()
	a, b := s.Agents[0], s.Agents[1]
	for name, c := range map[string][2]any{
		"digest":     {s.Digest, "000000000000000f"},
		"blocks":     {s.Blocks, int64(2)},
		"win rates":  {[2]float64{a.WinRate, b.WinRate}, [2]float64{0.875, 0.125}},
		"scores":     {[2]float64{a.MeanScore, b.MeanScore}, [2]float64{6, 1}},
		"forfeits":   {[2]int64{a.Forfeits, b.Forfeits}, [2]int64{0, 1}},
		"bluffs":     {[2]float64{a.BluffRate.Mean, a.BluffPaid.Mean}, [2]float64{0.5, 0.5}},
		"no bluffs":  {b.BluffRate, (*Estimate)(nil)},
		"seat 1":     {s.Seats[0].WinRate, 0.625},
		"seat gap":   {s.Metrics[SeatGap].Mean, 0.25},
		"endings":    {s.Endings, map[string]float64{"won": 0.75, Forfeit: 0.25}},
		"minutes":    {s.Metrics["seconds"].Mean, 4.0},
		"spread":     {*s.Metrics["seconds"].Percentiles, Percentiles{1, 2, 10}},
		"price":      {s.Metrics["price"].Mean, 20.0},
		"lead":       {tally.Lead(1, 0, Alpha).Mean, -0.75},
		"forfeit is": {strings.Contains(strings.Join(s.Warnings, " "), "b forfeited 1 game"), true},
	} {
		if !reflect.DeepEqual(c[0], c[1]) {
			t.Errorf("%s: got %v, want %v", name, c[0], c[1])
		}
	}
	if _, ok := s.Metrics["sales"]; ok {
		t.Error("a hidden metric is reported")
	}
}

func TestLookingChangesNothing(t *testing.T) {
	whole, stepwise := NewTally(layout(2, "a", "b")), NewTally(layout(2, "a", "b"))
	whole.Add(fourGames())
	for _, row := range fourGames() {
		stepwise.Add([]Row{row})
		stepwise.Summary()
	}
	if got, want := stepwise.Summary(), whole.Summary(); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestOnlyWholeBlocksAreWatched(t *testing.T) {
	var watched []int64
	tally := NewTally(layout(2, "a", "b"))
	tally.OnBlock = func(b *Block) { watched = append(watched, b.Index) }
	for _, index := range []int64{1, 2, 3, 4, 8, 9, 10} {
		tally.Add([]Row{{Index: index, Winners: 1, Metrics: make([]int32, 3)}})
	}
	if blocks := tally.Summary().Blocks; !reflect.DeepEqual(watched, []int64{1, 4}) || blocks != 5 {
		t.Errorf("watched blocks %v of %d, want [1 4] of 5", watched, blocks)
	}
}

func TestNoIntervalIsEmpty(t *testing.T) {
	for _, winners := range []engine.SeatSet{0b001, 0b111} {
		for _, games := range []int64{0, 1, 2, 6, 600} {
			tally := NewTally(layout(3, "a", "b"))
			for i := range games {
				tally.Add([]Row{{Index: i, Lineup: [8]uint8{0, 1, 1}, Winners: winners, Metrics: []int32{0, 1, 7}}})
			}
			s := tally.Summary()
			if _, err := json.Marshal(s); err != nil { // as it would for NaN or infinity
				t.Fatal(err)
			}
			all := []Estimate{{s.Agents[0].WinRate, s.Agents[0].CI}, {s.Seats[2].WinRate, s.Seats[2].CI}}
			for _, m := range s.Metrics {
				all = append(all, m.Estimate)
			}
			for _, e := range all {
				if e.CI[0] >= e.CI[1] || e.Mean < e.CI[0] || e.Mean > e.CI[1] {
					t.Errorf("%d games won by %03b give %v", games, winners, e)
				}
			}
		}
	}
}

func TestBlockSize(t *testing.T) {
	for _, c := range [][3]int{{2, 2, 2}, {4, 1, 4}, {4, 2, 4}, {3, 2, 6}, {4, 3, 12}, {8, 7, 56}} {
		if got := layout(c[0], make([]string, c[1])...).BlockSize(); got != int64(c[2]) {
			t.Errorf("%d seats and %d agents make blocks of %d, want %d", c[0], c[1], got, c[2])
		}
	}
}

func TestWords(t *testing.T) {
	rate, interval := Estimate{0.70123, [2]float64{0.698, 0.7044}}.Percent()
	lead, _ := Estimate{-0.00001, [2]float64{-0.01, 0.01}}.Points()
	got := []string{rate, interval, lead, Count(1234567), Count(-123), Plural(1, "game"), List([]string{"a", "b", "c"})}
	if want := []string{"70.1%", "69.8% to 70.4%", "0.0", "1,234,567", "-123", "1 game", "a, b and c"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
