package claims

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/enginetest"
	"github.com/bluffsim/bluffsim/internal/usage"
)

func cardsAreConserved(es engine.State) error {
	s := es.(*State)
	counts := s.rest
	for _, card := range s.cards[:s.dealt] {
		counts[card]++
	}
	for a, n := range counts {
		if n != Copies || s.rest[a] < 0 {
			return fmt.Errorf("there are %d cards of %s, %d of them in the deck", n, Animal(a), s.rest[a])
		}
	}
	return nil
}

func TestConforms(t *testing.T) {
	for _, o := range []enginetest.Options{
		{},
		{Rules: engine.Values{"scoring": "most-cards"}, Players: []int{2, 5}},
		{Rules: engine.Values{"hand": 1}, Players: []int{2, 6}},
		{Rules: engine.Values{"hand": 10}, Players: []int{4}, Games: 3},
	} {
		o.Invariant = cardsAreConserved
		enginetest.Run(t, Spec, o)
	}
}

func TestCases(t *testing.T) { agenttest.Cases(t, "testdata/cases.jsonl", Spec) }

func TestTheDeckLimitsTheHand(t *testing.T) {
	_, err := Spec.Setup(6, engine.Values{"hand": 7})
	if !usage.Is(err) || !strings.Contains(err.Error(), "at most 6") {
		t.Errorf("got %v", err)
	}
}

// A random seat lies 9 times in 10 and challenges every other time. Its own
// claim is then worth 0 on average, and its answer -1/2 * 1/10; under
// most-cards they are worth 9/20 and 1/20.
func TestRandomPlayScoresAsWorkedOut(t *testing.T) {
	for scoring, want := range map[string]float64{"tricks": -0.25, "most-cards": 2.5} {
		const games = 20_000
		s, r, sum := agenttest.Setup(t, Spec, 2, engine.Values{"scoring": scoring}).NewState(), engine.NewRand(1), 0
		for range games {
			for s.Reset(); s.Turn() != engine.Nobody; {
				s.Play(engine.RandomMove(s, r), nil)
			}
			sum += s.Score(0)
		}
		if got := float64(sum) / games; math.Abs(got-want) > 0.06 {
			t.Errorf("%s: the mean score is %v, want %v", scoring, got, want)
		}
	}
}

var opening = strings.Split("deal cow,deal pig,deal dog,deal dog,claim goat,accept,claim dog,challenge,claim cat", ",")

func TestWhatASeatKnows(t *testing.T) {
	for scoring, cows := range map[string]int{"tricks": 3, "most-cards": 4} {
		g := agenttest.Setup(t, Spec, 2, engine.Values{"hand": 2, "scoring": scoring})
		data, err := json.Marshal(agenttest.Play(t, g, opening...).View(1).Data())
		scores := map[string]string{"tricks": "[0,0]", "most-cards": "[1,0]"}[scoring]
		want := fmt.Sprintf(`{"stack":["dog"],"claim":"cat","claimer":1,"cards":[1,1],"scores":%s,"unseen":`+
			`{"cat":4,"cow":%d,"dog":2,"donkey":4,"goat":4,"goose":4,"horse":4,"pig":4,"rooster":4,"sheep":4}}`, scores, cows)
		if err != nil || string(data) != want {
			t.Errorf("%s:\ngot  %s, %v\nwant %s", scoring, data, err, want)
		}
	}
}

func TestNarration(t *testing.T) {
	g := agenttest.Setup(t, Spec, 2, engine.Values{"hand": 2})
	var lines []string
	for _, e := range agenttest.Play(t, g, opening...).View(0).Seen() {
		if line := g.Narrate(e, []string{"A", "B"}); line != "" {
			lines = append(lines, line)
		}
	}
	want := `A is dealt a cow.
A is dealt a pig.
Round 1.
A claims a goat, holding a cow.
B accepts.
It was a cow: A lied.
The score of A is now 1.
B claims a dog.
A challenges!
It was a dog: B told the truth.
A draws a penalty card.
The score of A is now 0.
Round 2.
A claims a cat, holding a pig.`
	if got := strings.Join(lines, "\n"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestWatch(t *testing.T) {
	// Seat 1 lies twice and is believed once; seat 2 is challenged on the truth.
	for _, scoring := range []string{"tricks", "most-cards"} {
		g := agenttest.Setup(t, Spec, 2, engine.Values{"hand": 2, "scoring": scoring})
		counts, bluffs := make([]int32, len(metrics)), make([]engine.Bluffs, 2)
		g.Rulebook.(engine.Watcher).Watch(agenttest.Play(t, g, slices.Concat(opening, []string{"challenge"})...).Events(), counts, bluffs)
		if !slices.Equal(counts, []int32{3, 2, 2, 1}) || !slices.Equal(bluffs, []engine.Bluffs{{Chances: 2, Made: 2, Paid: 1}, {Chances: 1}}) {
			t.Errorf("%s: counts %v, bluffs %+v", scoring, counts, bluffs)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range []string{"accept", "claim cow", "deal horse", "claim", "claim cows", "accept cow"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := (rules{}).Parse(text); err == nil && (rules{}).Format(m) != text {
			t.Errorf("%q parses as %q", text, rules{}.Format(m))
		}
	})
}
