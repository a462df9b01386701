package balance

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/design"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// deadWhere makes nine seats in ten never score in some cells.
func deadWhere(dead func(c *sim.Cell) bool) flaw {
	return func(c *sim.Cell) float64 {
		if dead(c) {
			return 0.9
		}
		return 0.2
	}
}

// offered lists the bones of every setting that a result picks or proposes.
func offered(r *Result) (bones []string) {
	for _, a := range slices.Concat(r.Recommended, r.Nearest) {
		if a.Verdict == Pass || a.Robust || a.Confirmed {
			bones = append(bones, a.Setting.Text("bones"))
		}
		for _, table := range a.Tables {
			if table.BestSetting != nil && table.BestVerdict != Fail {
				bones = append(bones, table.BestSetting.Text("bones"))
			}
		}
		for _, pace := range filter(a.Pace, func(p Pace) bool { return p.InGoals }) {
			bones = append(bones, pace.Setting.Text("bones"))
		}
	}
	return bones
}

// Casual players would pick 15 bones, regulars 12, experts 8, and a slow pace 12.
func TestAPoorSettingIsNeverOfferedWhoeverFindsItSo(t *testing.T) {
	for _, by := range []role{searchRole, regularRole, skilledRole} {
		for _, skilled := range []string{"", " skilled:greedy"} {
			dead := []string{"15", "12", "8"}
			w := world{longer(30, 70), deadWhere(func(c *sim.Cell) bool {
				found := role(c.Role) == by || by == searchRole && c.Agents[0] == casual
				return found && slices.Contains(dead, c.Rules.Text("bones"))
			})}
			r, words := w.answer(t, "", "vary:bones=6..18 want:minutes=12.5..17.5"+skilled)
			if by == skilledRole && skilled != "" {
				dead = []string{"15", "8"} // a slow agent checks only the picks and its own choice
			}
			if len(r.Recommended) != 1 || !r.Recommended[0].Confirmed || slices.ContainsFunc(r.Recommended[0].Design, design.Fault.Serious) ||
				slices.ContainsFunc(offered(r), func(bones string) bool { return slices.Contains(dead, bones) }) {
				t.Errorf("poor for %s%s: it offers %v: %s", by, skilled, offered(r), words)
			}
		}
	}
}

func TestItSaysFirstThatOnlyPoorGamesMeetTheGoals(t *testing.T) {
	w := world{longer(0, 0), deadWhere(func(c *sim.Cell) bool { return rule(c, "bones") < 19 })}
	r, words := w.answer(t, "", "vary:bones=14..20 want:moves=130..170")
	if !strings.HasPrefix(words, "No setting that is worth playing meets the goals with 2 players. The game looks poor for bones=15") ||
		!strings.Contains(words, "players never score") || r.Nearest[0].Setting["bones"] != 19 || len(offered(r)) > 0 {
		t.Errorf("it offers %v: %s", offered(r), words)
	}
	r, words = w.answer(t, "", "vary:bones=15 want:moves=130..170")
	if near := r.Nearest[0]; near.Verdict != Fail || near.Design[0].Kind != "most-never-score" || len(offered(r)) > 0 || strings.Contains(words, "robust") {
		t.Errorf("%+v: %s", near, words)
	}
}

// A limit of 8 rounds meets the goal with or without keep, which spoils the game for experts.
func TestAPoorHouseRuleIsNotProposed(t *testing.T) {
	limited := truth(func(c *sim.Cell) (float64, float64) {
		if limit := rule(c, "round_limit"); limit > 0 {
			return 20 * float64(limit), 0
		}
		return 400, 0
	})
	for keep := range 2 {
		w := world{limited, deadWhere(func(c *sim.Cell) bool {
			return c.Agents[0] == expert && rule(c, "round_limit") > 0 && rule(c, "keep") == keep
		})}
		r, words := w.answer(t, "", "vary:bones=15 want:moves=150..170")
		if got := r.Nearest[0].HouseRule; got == nil || got.Verdict != Pass || (got.Setting["keep"] != nil) == (keep == 1) {
			t.Errorf("poor with keep=%d: %s", keep, words)
		}
	}
}

// A head start for the first seat shortens the game, and wins it more games.
func TestAnUnfairHouseRuleIsNotProposed(t *testing.T) {
	unfair := truth(func(c *sim.Cell) (float64, float64) {
		if rule(c, "head_start.1") > 0 {
			return 160, 0.3
		}
		return 400, 0
	})
	if r, words := unfair.answer(t, "random", "vary:bones=15 want:moves=150..170"); r.Nearest[0].HouseRule != nil {
		t.Error(words)
	}
}

// The skilled budget pays for one look, which rules out the first pick.
func TestAPickDoesNotSlipPastACheckThatRanOutOfGames(t *testing.T) {
	w := world{longer(0, 0), deadWhere(func(c *sim.Cell) bool { return role(c.Role) == skilledRole })}
	r, words := w.answer(t, "random", "vary:bones=14..16 want:moves=..200 skilled:greedy skilled-budget:520")
	if len(r.Recommended) > 0 || !strings.Contains(words, "could not be cleared") || !strings.Contains(words, "skilled-budget") {
		t.Error(words)
	}
}

// With any budget, what it names for the other players and paces is truly in the goal.
func TestItNamesOnlyWhatItsFiguresSupport(t *testing.T) {
	named, p := 0, madeUp(t, spec("corgi-butt", "", "vary:bones=6..18 want:minutes=12.5..17.5 want:seat_gap=..20%"))
	for seed := range uint64(12) {
		budget := 1500 + rand.New(rand.NewPCG(seed, 1)).IntN(20000)
		p.Spec.Options["budget"] = []string{fmt.Sprint(budget)}
		f, _ := longer(50, 160).search(t, p, seed, nil)
		r := f.Data.(*Result)
		for _, a := range slices.Concat(r.Recommended, r.Nearest) {
			for i, extra := range []int{0, 5, 16} {
				table := a.Tables[i]
				if i == 0 || table.BestSetting == nil || table.BestVerdict == Fail || table.Verdict != Fail {
					continue
				}
				if named++; table.BestSetting.Int("bones")+extra < 13 || table.BestSetting.Int("bones")+extra > 17 {
					t.Errorf("with %d games: %+v", budget, table)
				}
			}
		}
	}
	if named == 0 {
		t.Error("it never named any")
	}
}

func TestTheAnswerIsShortAndTheJSONWhole(t *testing.T) {
	w := truth(func(c *sim.Cell) (float64, float64) {
		moves, _ := slope(c)
		return moves + map[role]float64{regularRole: 40, skilledRole: 80}[role(c.Role)], 0
	})
	p := madeUp(t, spec("corgi-butt", "", "vary:players=3..6 vary:bones=6..24 want:minutes=13..17 want:seat_gap=..0.1"))
	f, _ := w.search(t, p, 1, nil)
	var text strings.Builder
	if err := display.Write(&text, f.Short(), display.Formats()[0]); err != nil || strings.Count(text.String(), "\n") > 30 {
		t.Errorf("%v\n%s", err, &text)
	}
	data, _ := json.Marshal(f.Data)
	for key := range strings.FieldsSeq("design robust tables best_setting best_verdict confirmed confirmation skilled skilled_alternative pace in_goals metrics example_cell pointers") {
		if !strings.Contains(string(data), `"`+key+`":`) {
			t.Errorf("the JSON lacks %s", key)
		}
	}
}

func TestPlayersWhoHaveNotLearnedTheRulesPickNothing(t *testing.T) {
	p := madeUp(t, spec("corgi-butt", "", "vary:bones=14..16 want:minutes=..99"))
	p.Cells[1].Unfit = []string{"casual has not learned these rules well."}
	f, rounds := longer(0, 0).search(t, p, 1, nil)
	if r := f.Data.(*Result); len(r.Recommended)+len(r.Nearest) > 0 || rounds != 1 || len(f.Short().Tables[0].Rows) != 3 {
		t.Errorf("after %d rounds: %+v", rounds, r)
	}
}

func TestTheAnswerSaysForWhichTableItHolds(t *testing.T) {
	p := madeUp(t, spec("corgi-butt", "random", "vary:bones=15 want:minutes=13..17"))
	p.Cells[0].Playtests = &results.Playtests{Claim: "They took 7 minutes.", HoldsFor: "1 person and 1 agent on screens", WithAgents: true}
	f, _ := longer(0, 0).search(t, p, 1, nil)
	if f.Verdict[0] != "For 1 person and 1 agent on screens: bones=15 with 2 players." || f.Verdict[1] != "They took 7 minutes." || f.Data.(*Result).Playtests == nil {
		t.Errorf("%q", f.Verdict)
	}
}
