package corgi_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/enginetest"
)

func cardsAreConserved(state engine.State) error {
	s := state.(*corgi.State)
	onTable := 0
	for seat := range engine.Seat(s.Rules().Players) {
		secrets := s.Secrets(seat)
		all := secrets.Hand + secrets.Pile.Cards() + s.Flipped(seat).Cards()
		if all.Len() != s.Owned(seat) || !s.Rules().Deck.Contains(all) || secrets.Pile.Len() != s.Height(seat) {
			return fmt.Errorf("seat %d has %s, but owns %d cards with %d face down", seat+1, all, s.Owned(seat), s.Height(seat))
		}
		onTable += s.Height(seat)
	}
	if onTable != s.OnTable() {
		return fmt.Errorf("the piles hold %d cards, not %d", onTable, s.OnTable())
	}
	return nil
}

func TestConforms(t *testing.T) {
	enginetest.Run(t, corgi.Spec, enginetest.Options{Games: 2, Invariant: cardsAreConserved})
	enginetest.Run(t, corgi.Skull, enginetest.Options{Games: 2, Invariant: cardsAreConserved})
}

func TestConformsUnderEverySwitch(t *testing.T) {
	for _, rules := range []engine.Values{
		{"raising": "shuffled", "own_flips": "all"},
		{"raising": "final-pass", "own_butt": "choose", "starter": "bettor"},
		{"reward": "one", "bones": 3, "faces": 4, "butts": 4, "cats": 4},
		{"faces": 0, "cats": 2},
		{"butts": 0},
		{"catch_up": 2, "fine": 1, "head_start.2": 3, "knockout": "end"},
		{"keep": 4, "round_limit": 7, "fine": 2, "own_butt": "choose"},
	} {
		enginetest.Run(t, corgi.Spec, enginetest.Options{Players: []int{2, 4}, Rules: rules, Games: 2, Invariant: cardsAreConserved})
	}
	enginetest.Run(t, corgi.Spec, enginetest.Options{
		Players: []int{2, 8}, Rules: engine.Values{"faces": 12, "butts": 0, "cats": 0}, Games: 2, Invariant: cardsAreConserved, NoSecrets: true,
	})
}

func TestCases(t *testing.T) {
	agenttest.Cases(t, "testdata/corgi-butt.jsonl", corgi.Spec)
	agenttest.Cases(t, "testdata/skull.jsonl", corgi.Skull)
	agenttest.Cases(t, "testdata/house-rules.jsonl", corgi.Spec)
}

func TestRandomPlayMatchesAnotherImplementation(t *testing.T) {
	agenttest.RandomPlay(t, "testdata/random-play.jsonl", 10_000, corgi.Spec, corgi.Skull)
}

// play returns a table after moves that are separated by commas.
func play(t *testing.T, g *engine.Game, moves string) *engine.Table {
	t.Helper()
	return agenttest.Play(t, g, strings.Split(moves, ", ")...)
}

func TestRulings(t *testing.T) {
	small := engine.Values{"faces": 0, "cats": 0, "starter": "bettor"}
	for _, c := range []struct {
		name    string
		players int
		rules   engine.Values
		moves   string
		turn    engine.Seat
	}{
		{"an own butt as the table's last card lets the holder choose", 2, engine.Values{"own_butt": "choose"},
			"place butt, place face, place face, place face, bet 4, flip 1, flip 2, flip 2, flip 1", 0},
		{"the next live seat starts after a bettor that its own butt knocked out", 3, small,
			"place butt, place butt, place butt, bet 1, pass, bet 3, flip 3, discard butt", 0},
		{"the butt's owner starts after a bettor that it knocked out", 3, engine.Values{"faces": 1, "cats": 0, "starter": "bettor"},
			"place butt, place face, place face, bet 3, flip 1, discard butt, place face, place face, place butt, bet 3, flip 1, flip 3, discard face", 2},
		{"shuffled raising polls even a single seat", 2, engine.Values{"raising": "shuffled"},
			"place face, place face, bet 1", engine.Chance},
	} {
		if got := play(t, agenttest.Setup(t, corgi.Spec, c.players, c.rules), c.moves).State().Turn(); got != c.turn {
			t.Errorf("%s: the turn is %d, want %d", c.name, got, c.turn)
		}
	}
}

func TestDeckMustHoldOneToTwelveCards(t *testing.T) {
	for _, rules := range []engine.Values{{"faces": 0, "butts": 0, "cats": 0}, {"faces": 11}} {
		if _, err := corgi.Spec.Setup(2, rules); err == nil || !strings.Contains(err.Error(), "between 1 and 12") {
			t.Errorf("%v: got error %v", rules, err)
		}
	}
}

func TestHoldingsFollowLossesAndShownCards(t *testing.T) {
	const lost = "place butt, place face, bet 2, flip 1, discard face"
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	noFace, noButt, noCat := corgi.CardsOf(2, 1, 1), corgi.CardsOf(3, 0, 1), corgi.CardsOf(3, 1, 0)
	for _, c := range []struct {
		viewer engine.Seat
		moves  string
		want   map[corgi.Cards]float64
	}{
		{0, lost, map[corgi.Cards]float64{noFace: 1}},
		{1, lost, map[corgi.Cards]float64{noFace: 0.6, noButt: 0.2, noCat: 0.2}},
		{1, lost + ", place face, place butt, bet 2, flip 2, flip 1", map[corgi.Cards]float64{noFace: 0.75, noCat: 0.25}},
	} {
		got := play(t, g, c.moves).View(c.viewer).(*corgi.View).Holdings(0)
		if len(got) != len(c.want) || slices.ContainsFunc(got, func(h corgi.Holding) bool { return math.Abs(h.Chance-c.want[h.Cards]) > 1e-12 }) {
			t.Errorf("after %s seat %d believes %v, want %v", c.moves, c.viewer+1, got, c.want)
		}
	}
}

// twoRounds has a bluff that pays, then a bet that a cat steals and completes.
const twoRounds = "place butt, place face, bet 1, bet 2, flip 2, flip 1, discard face, " +
	"place face, place face, place face, place cat, bet 3, pass, flip 2, flip 1, flip 1, flip 2"

func TestWatch(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	metrics, bluffs := make([]int32, len(g.Spec.Metrics)), make([]engine.Bluffs, 2)
	g.Rulebook.(engine.Watcher).Watch(play(t, g, twoRounds).Events(), metrics, bluffs)
	want := map[string]int32{"bets": 2, "bet_size": 5, "bet_success": 1, "bets_stolen": 1, "raises_per_round": 1, "cards_per_round": 6}
	for i, m := range g.Spec.Metrics {
		if metrics[i] != want[m.Name] {
			t.Errorf("%s is %d, want %d", m.Name, metrics[i], want[m.Name])
		}
	}
	if want := []engine.Bluffs{{Chances: 1, Made: 1, Paid: 1}, {Chances: 2}}; !slices.Equal(bluffs, want) {
		t.Errorf("bluffs are %+v, want %+v", bluffs, want)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"place cat", "bet 96", "pass", "flip 8", "discard butt", "poll 1", "bet 256", "flip 0"} {
		f.Add(text)
	}
	g := agenttest.Setup(f, corgi.Spec, 2, nil)
	f.Fuzz(func(t *testing.T, text string) {
		m, err := g.ReadMove(text)
		if err != nil {
			return
		}
		if again, err := g.Parse(g.Format(m)); again != m || err != nil {
			t.Errorf("%q reads as %q, which reads as %v, %v", text, g.Format(m), again, err)
		}
	})
}

func TestParseRefuses(t *testing.T) {
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	for _, text := range []string{"", "plase face", "place", "place dog", "bet 0", "bet 257", "bet -1", "bet 1 2", "flip 9", "pass 1"} {
		if m, err := g.Parse(text); err == nil {
			t.Errorf("%q reads as %s", text, g.Format(m))
		}
	}
}

// BenchmarkRandomGame does all that the runner asks of the game.
func BenchmarkRandomGame(b *testing.B) {
	g := agenttest.Setup(b, corgi.Spec, 2, nil)
	table, r := engine.NewTable(g), engine.NewRand(1)
	metrics, bluffs := make([]int32, len(g.Spec.Metrics)), make([]engine.Bluffs, 2)
	b.ReportAllocs()
	for b.Loop() {
		table.Reset()
		for s := table.State(); s.Turn() != engine.Nobody; {
			var mover engine.Choices = s
			if s.Turn() != engine.Chance && s.NumMoves() > 1 {
				mover = table.View(s.Turn())
			}
			table.Play(engine.RandomMove(mover, r))
		}
		g.Rulebook.(engine.Watcher).Watch(table.Events(), metrics, bluffs)
	}
}
