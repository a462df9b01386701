package guide_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/games"
	"github.com/bluffsim/bluffsim/engine/kuhhandel"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/engine/leduc"
	"github.com/bluffsim/bluffsim/engine/liarsdice"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// atRandom shows visit so many choices of random play, with the move that is then made.
// It shows ended each game that is over.
func atRandom(g *engine.Game, choices int, visit func(engine.View, engine.Move), ended func([]engine.Event)) {
	table, r := engine.NewTable(g), engine.NewRand(1)
	for s := table.State(); choices > 0; {
		if s.Turn() == engine.Nobody {
			ended(table.Events())
			table.Reset()
		}
		move := engine.RandomMove(s, r)
		if s.Turn() != engine.Chance && s.NumMoves() > 1 {
			visit(table.View(s.Turn()), move)
			choices--
		}
		table.Play(move)
	}
}

// taught returns examples of a teacher who weighs each move by its deed.
func taught(g *engine.Game, choices int, weigh func(engine.View, engine.Deed) float64) (examples []guide.Example) {
	reader := must(guide.NewReader(g))
	atRandom(g, choices, func(v engine.View, _ engine.Move) {
		var odds []agents.Odds
		total := 0.0
		for i, o := range reader.Read(v).Options {
			odds = append(odds, agents.Odds{Move: o.Move, Chance: weigh(v, reader.Deeds[i])})
			total += odds[i].Chance
		}
		for i := range odds {
			odds[i].Chance /= total
		}
		examples = append(examples, reader.Example(v, odds))
	}, func([]engine.Event) {})
	return examples
}

func TestFitFindsTheTeachersRules(t *testing.T) {
	g := must(kuhn.Spec.Setup(2, nil))
	facts := must(guide.NewReader(g)).Facts
	jack, king := facts[0].Count, facts[2].Count
	// It bets and calls with a king, bets one jack in three, and otherwise checks or folds.
	chance := func(v engine.View, verb string) float64 {
		bold := float64(king(v))
		if jack(v) == 1 && (verb == "bet" || verb == "check") {
			bold = 1.0 / 3
		}
		if verb == "bet" || verb == "call" {
			return bold
		}
		return 1 - bold
	}
	examples := taught(g, 500, func(v engine.View, d engine.Deed) float64 { return chance(v, d.Verb) })
	fitted := must(guide.Fit(t.Context(), g, examples, guide.Style{Rules: 6, Care: 0.05}))

	path := filepath.Join(t.TempDir(), "guide.txt")
	if err := os.WriteFile(path, fitted.Bytes(), 0o666); err != nil {
		t.Fatal(err)
	}
	agent, r := must(must(guide.Load(path)).NewAgent(g)), engine.NewRand(2)
	atRandom(g, 30, func(v engine.View, m engine.Move) {
		const tries = 1000
		made := 0.0
		for range tries {
			if must(agent.Move(v, r)) == m {
				made++
			}
		}
		if want := chance(v, g.Format(m)); made/tries < want-0.06 || made/tries > want+0.06 {
			t.Errorf("it plays %s with the chance %g, not %g, by %q", g.Format(m), made/tries, want, fitted.Sentences())
		}
	}, func([]engine.Event) {})
}

// plain hides that a rulebook has words of its own.
type plain struct {
	engine.Rulebook
	engine.Observable
}

func TestEveryGameCanHaveAGuide(t *testing.T) {
	specs := append([]*engine.Spec{corgi.Spec, corgi.Skull, claims.Spec, kuhhandel.Spec, leduc.Spec, liarsdice.Spec}, games.Specs()...)
	var all []*engine.Game
	for _, spec := range specs {
		all = append(all, must(spec.Setup(min(3, spec.MaxSeats), nil)))
	}
	wordless := must(leduc.Spec.Setup(2, nil))
	wordless.Rulebook = plain{wordless.Rulebook, wordless.Rulebook.(engine.Observable)}
	for _, g := range append(all, wordless) {
		reader := must(guide.NewReader(g))
		for i, fact := range reader.Facts {
			if slices.ContainsFunc(reader.Facts[:i], func(f engine.Fact) bool { return f.Name == fact.Name }) {
				t.Errorf("%s has the fact %q twice", g.Spec.Name, fact.Name)
			}
		}
		examples := taught(g, 100, func(_ engine.View, d engine.Deed) float64 {
			return float64(1 + engine.Mix(uint64(len(d.Verb)), uint64(d.Number+len(d.Card)))%50)
		})
		fitted := must(guide.Fit(t.Context(), g, examples, guide.Style{Rules: 3, Care: 1}))
		agent, r := must(fitted.NewAgent(g)), engine.NewRand(1)
		atRandom(g, 200, func(v engine.View, _ engine.Move) {
			if move := must(agent.Move(v, r)); !v.Allows(move) || len(fitted.Rules) > 3 {
				t.Fatalf("in %s, %q plays %s", g.Spec.Name, fitted.Sentences(), g.Format(move))
			}
		}, func([]engine.Event) {})
	}
}

// A ban on bluffs must forbid just what the results count as one.
func TestDeedsAgreeWithTheCountOfBluffs(t *testing.T) {
	for _, spec := range append([]*engine.Spec{corgi.Spec, corgi.Skull, claims.Spec, kuhhandel.Spec, leduc.Spec, liarsdice.Spec}, games.Specs()...) {
		g := must(spec.Setup(min(3, spec.MaxSeats), nil))
		deed, chosen := must(guide.NewReader(g)).Deed, int32(0)
		atRandom(g, 2000, func(v engine.View, m engine.Move) {
			if deed(v, m).Bluff {
				chosen++
			}
		}, func(events []engine.Event) {
			bluffs, counted := make([]engine.Bluffs, g.Players), int32(0)
			g.Rulebook.(engine.Watcher).Watch(events, make([]int32, len(spec.Metrics)), bluffs)
			for _, b := range bluffs {
				counted += b.Made
			}
			if chosen != counted {
				t.Errorf("%s: %d deeds were bluffs, and %d were counted", spec.Name, chosen, counted)
			}
			chosen = 0
		})
	}
}

func TestBadFiles(t *testing.T) {
	g := must(kuhn.Spec.Setup(2, nil))
	head := "bluffsim guide\r\n" + `{"format_version": 1, "game": "` + g.Spec.Title + `", "rules": `
	for text, want := range map[string]string{
		"bluffsim network\n":                                                   guide.ErrNotGuide.Error(),
		"bluffsim guide\n{":                                                    "damaged",
		"bluffsim guide\n{\"format_version\": 2}":                              "newer release",
		"bluffsim guide\n{\"game\": \"Skull\"}":                                `is for "Skull"`,
		head + `[{"verb": "bet", "sixths": 7}]}`:                               "from 1 to 6",
		head + `[{"verb": "bet", "sixths": 6, "if": [{"fact": "the moon"}]}]}`: `"the moon"`,
	} {
		path := filepath.Join(t.TempDir(), "guide.txt")
		err := os.WriteFile(path, []byte(text), 0o666)
		loaded, unread := guide.Load(path)
		if err = errors.Join(err, unread); err == nil {
			_, err = loaded.NewAgent(g)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, which lacks %q", text, err, want)
		}
	}
}

func TestTidyDropsOnlyRulesThatCannotApply(t *testing.T) {
	rule := func(says, verb string, sixths, least int) guide.Rule {
		return guide.Rule{Says: says, Action: guide.Action{Verb: verb}, Sixths: sixths, If: []guide.Condition{{Fact: "the bet", Bound: least}}}
	}
	g := guide.Guide{Rules: []guide.Rule{
		rule("sometimes", "bet", 3, 1), rule("from 2", "bet", 6, 2), rule("from 3", "bet", 6, 3), rule("other verb", "pass", 6, 3), rule("from 1", "bet", 6, 1),
	}}
	if g.Tidy(); !slices.Equal(g.Sentences(), []string{"sometimes", "from 2", "other verb", "from 1"}) {
		t.Errorf("it leaves %q", g.Sentences())
	}
}

func TestVariationsStayReadableAndPlayable(t *testing.T) {
	g := must(corgi.Spec.Setup(3, nil))
	examples := taught(g, 400, func(v engine.View, d engine.Deed) float64 {
		return float64(1 + (len(v.Seen())+len(d.Verb)+d.Number)%3*20)
	})
	if got := fmt.Sprint(guide.Chapters(examples)); !strings.HasPrefix(got, "[[place bet] [pass raise to] [flip") || strings.Count(got, "[") != 4 {
		t.Errorf("the chapters are %s", got)
	}
	fitted, reader, dice := must(guide.Fit(t.Context(), g, examples, guide.Style{Rules: 6, Care: 1})), must(guide.NewReader(g)), engine.NewRand(1)
	pool, said := fitted.Rules, map[string]bool{}
	for range 100 {
		fitted.Rules = reader.Vary(fitted.Rules, pool, dice)
		text := strings.Join(fitted.Sentences(), " ")
		if _, err := fitted.NewAgent(g); err != nil || len(fitted.Rules) != len(pool) || strings.ContainsAny(text, "{(") {
			t.Fatalf("%s: %v", text, err)
		}
		said[text] = true
	}
	if len(said) < 20 {
		t.Errorf("there were only %d different guides", len(said))
	}
}
