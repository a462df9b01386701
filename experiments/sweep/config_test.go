package sweep

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/sim"
)

func playConfig(t *testing.T, c Config) (*results.Finding, []Cell) {
	t.Helper()
	p, err := planOf(c)
	if err != nil {
		t.Fatal(err)
	}
	return play(t, runner.Runner{}, p)
}

func claims(agents ...string) sim.Setup { return sim.Setup{Game: "claims", Agents: agents} }

// A game of Claims has three moves for each card, so each setting shows in its length.
func TestAtIsCrossedWithVary(t *testing.T) {
	_, cells := playConfig(t, Config{
		Setup: claims("random"), Games: 60, At: []string{"players=3,hand=2", "Hand=4 players=4", "players=3"}, Vary: []string{"random.noise=0,1"},
	})
	for i, c := range cells {
		players, hand := []int{3, 4, 3}[i/2], []int{2, 4, 5}[i/2]
		setting := fmt.Sprintf("hand=%d players=%d random.noise=", hand, players)
		if results.Setting(c.Setting) != fmt.Sprint(setting, i%2) || results.Setting(c.Base) != setting+"0" || c.Metrics["moves"].Mean != float64(3*players*hand) {
			t.Errorf("cell %d is %v with the base %v, and has %v moves", i, c.Setting, c.Base, c.Metrics["moves"].Mean)
		}
	}
}

// Among copies of itself an agent wins one game in as many as there are seats.
func TestAgainstSeatsOneAgentAlone(t *testing.T) {
	f, cells := playConfig(t, Config{Setup: claims("greedy"), Games: 600, Against: []string{"greedy", "random"}, Vary: []string{"players=2,4"}})
	for i, c := range cells {
		lone, fair := c.Agents[0], 1/float64(c.Players)
		if c.Setting["against"] != []string{"greedy", "random"}[i/2] || len(c.Agents) != c.Players || lone.Name != "greedy" {
			t.Errorf("%v seats %+v", c.Setting, c.Agents)
		}
		if isFair := math.Abs(lone.WinRate-fair) < 0.06; isFair != (i < 2) {
			t.Errorf("at %v it wins %v", c.Setting, lone.WinRate)
		}
	}
	if !strings.Contains(f.Verdict[0], "in 0 of 2 settings, and clearly below it in 0") || !strings.Contains(f.Verdict[1], "above its fair share in all 2") {
		t.Errorf("the verdict is %q", f.Verdict)
	}
	if wide := f.Tables[0]; !slices.Equal(wide.Columns, []string{"against", "players=2", "players=4"}) || !slices.Equal(wide.Rows[2], []string{"fair share", "50%", "25%"}) {
		t.Errorf("the paper's table is %+v", wide)
	}
}

func TestTheExactLabelWins(t *testing.T) {
	for _, label := range []string{"A", "a"} {
		p, err := planOf(Config{Setup: claims("greedy:as=A", "random:as=a"), Vary: []string{label + ".Noise=0,1"}, Metrics: []string{label + ".win_rate"}})
		if err != nil {
			t.Fatal(err)
		}
		for _, e := range p.Cells[1].Entries {
			if (e.Params["noise"] == 1.0) != (e.Label == label) {
				t.Errorf("varying %s gives %+v", label, e)
			}
		}
		if s, _ := newSweep(p); s.measures[s.shown[0]].Member != label {
			t.Errorf("%s.win_rate shows %s", label, s.measures[s.shown[0]].Name)
		}
	}
	_, cells := playConfig(t, Config{Setup: claims("greedy:as=A", "random:as=a"), Games: 2, Vary: []string{"a.noise=0,1", "A.noise=0,0.5"}, Base: []string{"a.noise=1"}})
	if got := results.Setting(cells[1].Base); got != "A.noise=0.5 a.noise=1" {
		t.Errorf("the base is %s", got)
	}
}

func TestBadInputNamesItsField(t *testing.T) {
	for want, c := range map[string]Config{
		"at hand=2,3: repeat it":                {At: []string{"hand=2,3"}},
		"at hand=3: given twice":                {At: []string{"hand=03", "hand=3"}},
		"at hand=3,as=x: have the name":         {At: []string{"hand=2,as=x", "hand=3,as=x"}},
		"at hand=3: both set":                   {At: []string{"hand=3"}, Vary: []string{"hand=2,4"}},
		"at players=1: takes 2 to":              {At: []string{"players=2", "players=1"}},
		"against random: twice":                 {Against: []string{"random", "random"}},
		"metric random.win_rate: not a rival":   {Against: []string{"random"}, Metrics: []string{"random.win_rate"}},
		"vary hand=1.000..3.000: write 1000":    {Vary: []string{"hand=1.000..3.000"}},
		"vary hand=2,000: write 2000":           {Vary: []string{"hand=2,000"}},
		"vary hand=2,02: value twice":           {Vary: []string{"players=2,3", "hand=2,02", "greedy.noise=0,1"}},
		"vary greedy.noise=0,2: must be a numb": {Vary: []string{"hand=2,3", "greedy.noise=0,2"}},
		"vary ab.noise=0,1: could be":           {Setup: claims("greedy:as=Ab", "random:as=aB"), Vary: []string{"ab.noise=0,1"}},
		"agents : takes one":                    {Setup: claims("greedy", "random"), Against: []string{"random"}},
	} {
		if c.Agents == nil {
			c.Setup = claims("greedy")
		}
		_, err := planOf(c)
		where, words, _ := strings.Cut(want, ": ")
		if !usage.Is(err) {
			t.Errorf("%s: got %v", want, err)
		} else if field, item := usage.Where(err); field+" "+item != where || !strings.Contains(err.Error(), words) {
			t.Errorf("%s: got %s %s: %v", want, field, item, err)
		}
	}
}

func TestTheLimitOnGamesIsForEachCell(t *testing.T) {
	if _, err := planOf(Config{Setup: claims("random"), Games: runner.MaxGames, Vary: []string{"hand=2..4"}}); err != nil {
		t.Error(err)
	}
}

func TestWordsAgreeWithFigures(t *testing.T) {
	greedy := sim.Setup{Agents: []string{"greedy"}}
	for want, c := range map[string]Config{
		"The base butts=0 has no figure for bluff_paid": {Setup: sim.Setup{Agents: []string{"bluffer"}}, Games: 40, Vary: []string{"butts=0..2"}, Base: []string{"butts=0"}, Metrics: []string{"bluff_paid"}},
		"no figure for bluff_paid, and nor has":         {Setup: greedy, Games: 40, At: []string{"butts=0"}, Vary: []string{"bones=3,4"}, Metrics: []string{"bluff_paid"}},
		"These players never used the rule":             {Setup: sim.Setup{Game: "kuhhandel", Agents: []string{"tracker"}}, Games: 9, Vary: []string{"overbid=allow,forbid"}},
	} {
		f, _ := playConfig(t, c)
		if said := strings.Join(f.Verdict, " "); !strings.Contains(said, want) || strings.Contains(said, "chance") {
			t.Errorf("%s\nwant: %s", said, want)
		}
	}

	// An interval that leaves out 0 is never called chance, even where it is no proof.
	s, err := newSweep(planned(t, "random", 1, "vary:hand=4,5"))
	if err != nil {
		t.Fatal(err)
	}
	m, e := s.measures[0], results.NewEstimate(0.02, 0.001, 0.039)
	cell := Cell{Differences: map[string]Difference{m.Name: {e, false}}, means: map[string]results.Estimate{m.Name: e}}
	if said := s.follow([]Cell{cell, {means: cell.means}}, m).sentence(true); strings.Contains(said, "chance") || !strings.Contains(said, "leaves out 0") {
		t.Error(said)
	}
}

// A larger deck all but ends knockouts, and leaves the length as it is.
func TestTheLargestChangeLeadsUnasked(t *testing.T) {
	f, cells := playConfig(t, Config{
		Setup: sim.Setup{Agents: []string{"casual"}, Players: 4}, Games: 300, At: []string{"bones=12", "faces=5 butts=2 as=big deck cats=2 bones=12"},
	})
	if want := "The share of games with a knockout falls from"; !strings.HasPrefix(f.Verdict[0], want) || !strings.Contains(f.Verdict[0], "% at big deck (by") {
		t.Errorf("the verdict is %q", f.Verdict)
	}
	if c := f.Charts[0]; c.Name != "any-knockout" || len(c.Bars) != 2 || c.Bars[0].Label != "bones=12" || c.Bars[1].Label != cells[1].Name {
		t.Errorf("the first chart is %+v", c)
	}
}

func TestEachCellHasItsDesignFaults(t *testing.T) {
	f, cells := playConfig(t, Config{
		Setup: sim.Setup{Agents: []string{"greedy"}, Players: 8}, Games: 80, At: []string{"as=printed", "keep=1,round_limit=2,as=short"},
	})
	neverScore := func(f design.Fault) bool { return f.Kind == "most-never-score" && f.Serious() }
	if slices.ContainsFunc(cells[0].Design, neverScore) || !slices.ContainsFunc(cells[1].Design, neverScore) ||
		!regexp.MustCompile(`At short: The game looks \w+. Most players never score`).MatchString(strings.Join(f.Verdict, " ")) {
		t.Errorf("%+v and %+v give %q", cells[0].Design, cells[1].Design, f.Verdict)
	}
}
