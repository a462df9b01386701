package balance

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/sim"
)

// These tests search made-up games, whose right answers follow from their truths.

func (tr truth) answer(t *testing.T, agents, options string) (r *Result, words string) {
	t.Helper()
	return world{truth: tr}.answer(t, agents, options)
}

// answer returns the result, and the sentences and tables of the short answer.
func (w world) answer(t *testing.T, agents, options string) (r *Result, words string) {
	t.Helper()
	f, _ := w.search(t, madeUp(t, spec("corgi-butt", agents, options)), 1, nil)
	return f.Data.(*Result), fmt.Sprint(strings.Join(f.Verdict, " "), f.Short().Tables, f.Steps)
}

// longer has 10 moves a bone, and so many more at the regular and expert tables.
func longer(regular, expert float64) truth {
	return func(c *sim.Cell) (float64, float64) {
		return 10*float64(rule(c, "bones")) + map[role]float64{regularRole: regular, skilledRole: expert}[role(c.Role)], 0
	}
}

func tablesOf(a Answer) (text string) {
	for _, table := range a.Tables {
		text += fmt.Sprintf("%s %s %v; ", table.Name, table.Verdict, table.BestSetting["bones"])
	}
	return text
}

func TestASettingThatPassesAtAllTablesIsPreferred(t *testing.T) {
	const options = "vary:bones=6..24 want:moves=125..175"
	r, words := longer(20, 40).answer(t, "", options) // casual alone would pick 15
	if pick := r.Recommended[0]; !pick.Robust || !pick.Confirmed || tablesOf(pick) != "casual pass 13; regular pass 13; expert pass 13; " || pick.Skilled.Verdict != Pass {
		t.Errorf("%s: %s", tablesOf(pick), words)
	}
	r, words = longer(30, 70).answer(t, "", options)
	// Regulars pass with 10 to 14 bones, and experts with 6 to 10.
	if pick := r.Recommended[0]; pick.Robust || !regexp.MustCompile(`^casual pass 15; regular fail 1[123]; expert fail [789]; $`).MatchString(tablesOf(pick)) ||
		!strings.Contains(words, "bones="+pick.Alternative.Setting.Text("bones")+"]") {
		t.Errorf("%s: %s", tablesOf(pick), words)
	}
}

// At the expert table the truth lies on the goal's edge, which no budget decides.
func TestAnUndecidedTableLeavesGamesForAnAnswer(t *testing.T) {
	r, words := longer(0, 20).answer(t, "", "vary:bones=15 want:moves=130..170 budget:60000")
	if pick := r.Recommended[0]; pick.Robust || !pick.Confirmed || !strings.Contains(words, "meets the goals not settled") || !regexp.MustCompile(`resume +budget 120000`).MatchString(words) {
		t.Errorf("%s: %s", tablesOf(pick), words)
	}
}

// A bone is a minute, so 15 minutes are 20 bones at the quicker pace and 12 at the slower.
func TestThePaceMovesTheAnswer(t *testing.T) {
	r, _ := longer(0, 0).answer(t, "random", "vary:bones=14..22 want:minutes=14..16")
	if got := fmt.Sprint(r.Recommended[0].Pace); got != "[{0.75 map[bones:20] true} {1.25 map[bones:14] false}]" {
		t.Error(got)
	}
	if r, _ = longer(0, 0).answer(t, "random", "vary:bones=15 want:moves=100..200"); r.Recommended[0].Pace != nil {
		t.Error("a goal on moves hangs on the pace")
	}
}

// The made-up lengths have their p90 at 0.6 + 0.4 ln 10 = 1.52 times the mean.
func TestAGoalOnAQuantile(t *testing.T) {
	r, words := longer(0, 0).answer(t, "random", "vary:bones=6..24 want:minutes.p90=..20")
	if pick := r.Recommended[0]; pick.Setting["bones"] != 13 || pick.Confirmation.Goals["minutes.p90"].CI[1] > 20 {
		t.Error(words)
	}
}

// Alone, three players would keep their one cat, and four can have none.
func TestSameFindsOneDeck(t *testing.T) {
	cats := truth(func(c *sim.Cell) (float64, float64) {
		if c.Players == 4 && rule(c, "cats") > 0 {
			return 500, 0
		}
		return float64(40*(rule(c, "bones")+c.Players) - 10*rule(c, "cats")), 0
	})
	const options = "vary:players=3,4 vary:cats=0,1 vary:bones=1..3 want:moves=160..220"
	if _, words := cats.answer(t, "random", options); !strings.HasPrefix(words, "For the rulebook: cats=1 bones=2 with 3 players; cats=0 bones=1 with 4") {
		t.Error(words)
	}
	r, words := cats.answer(t, "", options+" same:cats")
	if r.Same["cats"] != 0 || !strings.HasPrefix(words, "For the rulebook: cats=0 for all; bones=2 with 3 players; bones=1 with 4 players.") {
		t.Error(words)
	}
}

func TestWhatWouldHelpWhenNothingPasses(t *testing.T) {
	// No target makes a game short, but each round of a limit is 20 moves.
	floor := truth(func(c *sim.Cell) (float64, float64) {
		if limit := rule(c, "round_limit"); limit > 0 && rule(c, "keep") == 0 {
			return 20 * float64(limit), 0
		}
		return 300 + 10*float64(rule(c, "bones")), 0
	})
	r, words := floor.answer(t, "random", "vary:bones=2..8 want:moves=150..170")
	if rule := r.Nearest[0].HouseRule; rule == nil || rule.Verdict != Pass || rule.Setting.Text("round_limit") != "8" ||
		!strings.Contains(words, "meets the goals if the house rule round_limit=8") || strings.Contains(words, "may help") {
		t.Error(words)
	}
	sloped := truth(func(c *sim.Cell) (float64, float64) { return 30 * float64(rule(c, "bones")), 0 })
	r, words = sloped.answer(t, "random", "vary:bones=8..12 want:moves=150..170")
	if r.Nearest[0].HouseRule != nil || !strings.Contains(words, "lower values of bones may help") {
		t.Error(words)
	}
}

func TestAFewFreshDealsDoNotHideTheSearchsFigure(t *testing.T) {
	b, err := newSearch(madeUp(t, spec("claims", "random", "want:moves=1..99")))
	if err != nil {
		t.Fatal(err)
	}
	s := b.settings[0]
	s.at[0].looked, s.confirm.looked = 4608, 48
	if s.evidence(0) != s.at[0] {
		t.Error("48 undecided games speak for a setting that has 4,608")
	}
}
