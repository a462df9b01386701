package playtest

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/metrics"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A hostedTable says who played some games of Corgi Butt, and how.
type hostedTable struct {
	style   string  // the agent that the people play like
	agents  int     // greedy ones, in the last of four seats
	seconds float64 // that a person takes over each move
	shown   float64 // the seconds that any move is on show. With 0 the records have no duration
	bones   int
}

// play returns the records of some games, and their mean minutes by the clock.
func (h hostedTable) play(t testing.TB, games int) (records []record.Record, minutes float64) {
	catalog, lineup := sim.Builtin(), slices.Repeat([]string{h.style}, 4-h.agents)
	for seed := range uint64(games) {
		setup := sim.Setup{Agents: append(lineup, slices.Repeat([]string{"greedy"}, h.agents)...), Rules: engine.Values{"bones": h.bones}, Seed: new(seed + uint64(100*h.agents))}
		cell, err := setup.Cell(catalog)
		if err != nil {
			t.Fatal(err)
		}
		session, err := sim.NewSession(t.Context(), catalog, cell)
		if err != nil {
			t.Fatal(err)
		}
		var seconds []float64
		for err = session.Start(0, 0); err == nil && session.Turn() != engine.Nobody; _, err = session.Step() {
			if seconds = append(seconds, 0); session.Turn() >= 0 && int(session.Turn()) < len(lineup) {
				seconds[len(seconds)-1] = h.seconds
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		r, clock := session.Record(), floats.Sum(seconds)+h.shown*float64(len(seconds))
		if r.People, r.Seconds = []int{1, 2, 3, 4}[:len(lineup)], seconds; h.shown > 0 {
			r.Duration = clock
		}
		records, minutes = append(records, r), minutes+clock/60/float64(games)
	}
	return records, minutes
}

func lines(records ...record.Record) string {
	var text strings.Builder
	for _, r := range records {
		_ = json.NewEncoder(&text).Encode(r)
	}
	return text.String()
}

// fitted returns the cell of four seats and 5 bones that is fitted to records.
func fitted(t *testing.T, records []record.Record, agents ...string) *sim.Cell {
	t.Helper()
	p, err := calibratedFor(t, sim.Setup{Players: 4, Agents: agents, Rules: engine.Values{"bones": 5}}, lines(records...))
	if err != nil {
		t.Fatal(err)
	}
	return &p.Cells[1]
}

func TestMinutesAgreeWithTheClock(t *testing.T) {
	var all []record.Record
	var clocks []float64
	for agents, holdsFor := range []string{"people on screens", "3 people and 1 agent on screens", "2 people and 2 agents on screens"} {
		records, clock := hostedTable{style: "bluffer", agents: agents, seconds: 4, shown: float64(agents) / 2, bones: 5}.play(t, 6)
		all, clocks = append(all, records...), append(clocks, clock)
		cell := fitted(t, records, "cautious")
		p := cell.Playtests
		if got := meanMinutes(t, cell); math.Abs(got/clock-1) > 0.08 || math.Abs(p.Settings[0].Real-clock) > 1e-9 ||
			p.HoldsFor != holdsFor || p.WithAgents != (agents > 0) || !strings.Contains(p.Claim, fmt.Sprintf("took %.1f minutes", clock)) {
			t.Errorf("games of %.2f minutes take %.2f in the model: %+v", clock, got, p)
		}
	}
	// Of several seatings, a run gets that of its line-up.
	cell := fitted(t, all, "casual", "casual", "casual", "greedy")
	if got := meanMinutes(t, cell); math.Abs(got/clocks[1]-1) > 0.08 || len(cell.Playtests.Settings) != 3 {
		t.Errorf("games of %.2f minutes take %.2f in the model: %+v", clocks[1], got, cell.Playtests)
	}
}

func TestWhatIsNoPlayingTime(t *testing.T) {
	table := hostedTable{style: "greedy", seconds: 4, bones: 5}
	records, clock := table.play(t, 2)
	long, cutShort := records[0], records[1]
	long.Seconds = slices.Concat([]float64{900, 0}, long.Seconds[2:]) // a break, and a move across a restart
	cutShort.Moves, cutShort.Seconds = cutShort.Moves[:12], cutShort.Seconds[:12]
	table.seconds, table.style = 0.1, "random"
	trial, _ := table.play(t, 1)

	cell := fitted(t, []record.Record{long, records[1], records[1], cutShort, trial[0]}, "greedy")
	said := fmt.Sprint(cell.Notes, cell.Warnings)
	if s := cell.Playtests.Settings[0]; s.Games != 2 || math.Abs(s.Real-clock) > 0.05 ||
		!strings.Contains(said, "a copy of another game: lines 3 and 4") || !strings.Contains(said, "on line 5 were made over 25 times as fast") {
		t.Errorf("two games of %.2f minutes give %+v and %s", clock, s, said)
	}
	if cell := fitted(t, trial, "greedy"); cell.Playtests != nil || !cell.Metrics[cell.Metric(metrics.Minutes)].Assumed {
		t.Errorf("a trial game alone gives %+v", cell.Playtests)
	}
	if p := fitted(t, []record.Record{cutShort}, "greedy").Playtests; !strings.Contains(p.Claim, "unfinished playtest") || p.Settings[0].Real != floats.Sum(cutShort.Seconds)/60 {
		t.Errorf("an unfinished game alone gives %+v", p)
	}
}

func TestPlantedTraitsAreRecovered(t *testing.T) {
	planted := map[string]float64{"sight": 0.8, "memory": 0.6, "caution": -1.5, "habit": 2.5, "bluff": 1.5}
	agent := "regular:spread=0"
	for name, value := range planted {
		agent += fmt.Sprintf(":%s=%v", name, value)
	}
	records, _ := hostedTable{style: agent, bones: 15}.play(t, 80)
	p, err := calibrated(t, "casual", lines(records...)+`{"game":"kuhn","players":2,"moves":[]}`)
	if err != nil {
		t.Fatal(err)
	}
	cell := p.Cells[1]
	notes := strings.Join(cell.Notes, "\n")
	t.Log(notes)
	for name, want := range planted {
		var got, lo, hi float64
		_, err := fmt.Sscanf(regexp.MustCompile(name+` \S+ \(.*?\)`).FindString(notes), name+" %f (%f to %f)", &got, &lo, &hi)
		// Twice the interval is four standard errors, which hold whatever the network.
		if err != nil || math.Abs(got-want) > hi-lo || name != "memory" && hi-lo > 1 || cell.Entries[0].Params[name] != got {
			t.Errorf("%s is %v (%v to %v), and %v in the run; planted was %v", name, got, lo, hi, cell.Entries[0].Params[name], want)
		}
	}
	var fit, casual float64
	if _, err := fmt.Sscanf(regexp.MustCompile(`chance of .*`).FindString(notes), "chance of %f%% (geometric mean). Unfitted, casual gives it %f%%", &fit, &casual); err != nil || fit <= casual {
		t.Errorf("held out, the fit gives %v%% and casual %v%%: %v", fit, casual, err)
	}
	if !strings.Contains(notes, "another game than corgi-butt: line 81") {
		t.Error("the game of Kuhn poker is not named")
	}
}

func TestATraitThatIsSetStays(t *testing.T) {
	records, _ := hostedTable{style: "greedy", bones: 5}.play(t, 1)
	p, err := calibrated(t, "regular:habit=0.123", lines(records...))
	if err != nil || p.Cells[0].Entries[0].Params["habit"] != 0.123 || !strings.Contains(fmt.Sprint(p.Cells[0].Warnings), "none to test") {
		t.Errorf("%+v, %v", p.Cells[0], err)
	}
}

func TestAGameFileIsKnownByItsRules(t *testing.T) {
	catalog := sim.Builtin()
	spec, err := catalog.Game("no-thanks")
	if err != nil {
		t.Fatal(err)
	}
	var said remarks
	text := lines(
		record.Record{Game: "renamed.star", GameDigest: spec.PlayDigest, Players: 3},
		record.Record{Game: spec.Name, GameDigest: "edited", Players: 3})
	all, err := readRecords([]byte(text), spec, catalog, &said)
	if err != nil || len(all.games) != 1 || !strings.Contains(fmt.Sprint(said.notes), "another version of the rules: line 2") {
		t.Errorf("%+v, %v, %q", all, err, said.notes)
	}
}

func TestBadRecords(t *testing.T) {
	for text, want := range map[string]string{
		`{"game":"skull","players":3,"moves":[]}`:             "no record is a game of corgi-butt",
		`{"game":"corgi-butt","players":3,"moves":["bet 9"]}`: "line 1: move 1",
		"\n{\"game\":": "line 2",
	} {
		if _, err := calibrated(t, "casual", text); !usage.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", text, err)
		}
	}
}

func FuzzRecords(f *testing.F) {
	f.Add(`{"game":"corgi-butt","players":2,"moves":["place face","place cat"],"people":[2],"seconds":[0,2.5]}`)
	catalog := sim.Builtin()
	f.Fuzz(func(t *testing.T, text string) {
		all, err := readRecords([]byte(text), corgi.Spec, catalog, new(remarks))
		if err != nil {
			if !usage.Is(err) {
				t.Error(err)
			}
		} else if games := all.timedGames(); games != nil && !(games[0].minutes > 0) {
			t.Error(games)
		}
	})
}
