package kuhhandel

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
)

var names = []string{"Ann", "Bob", "Cy"}

// eventful has a tie, a padded offer that wins, an overbid, and a payment
// without change, and stops in a second trade.
var eventful = twoCows(
	"trade 2 cow", "offer 10", "counter 10", "offer 10+10+10+10+0", "counter 10",
	"auction", "draw dog", "bid 200", "pass", "sell", "bid 20", "sell",
	"trade 1 dog", "offer 50+0",
)

func told(g *engine.Game, events []engine.Event) string {
	var lines []string
	for _, e := range events {
		if line := g.Narrate(e, names); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func TestNarration(t *testing.T) {
	g := agenttest.Setup(t, Spec, 3, nil)
	table := agenttest.Play(t, g, eventful...)
	all, third := told(g, table.Events()), told(g, table.View(2).Seen())
	for _, line := range []string{
		"Ann offers 5 cards face down (10+10+10+10+0 = 40).\nBob counters with 1 card (10).",
		"Cy cannot pay, shows 50+10+10+10+10+0+0 = 90,",
		"Ann pays Bob with 50, and gets no change for the 30 over.",
	} {
		if !strings.Contains(all, line) {
			t.Errorf("%q is missing from:\n%s", line, all)
		}
	}
	const hidden = "Ann offers 5 cards face down.\nBob counters with 1 card.\nThey compare the offers in secret.\nAnn takes a cow from Bob."
	if !strings.Contains(third, hidden) {
		t.Errorf("%q is missing from:\n%s", hidden, third)
	}
}

func TestViewData(t *testing.T) {
	table := agenttest.Play(t, agenttest.Setup(t, Spec, 3, nil), eventful...)
	data, err := json.Marshal(table.View(0).Data())
	for _, part := range []string{
		`{"seat":1,"phase":"answering","active":3,"money":[10,0],"supply":270,`,
		`{"seat":3,"animals":{"dog":1},"score":0,"money_cards":7,"known_money":[50,10,10,10,10,0,0]}`,
		`"trade":{"animal":"dog","defender":1,"stake":1,"tied":false,"offer_cards":2}}`,
	} {
		if err != nil || !strings.Contains(string(data), part) {
			t.Errorf("%s is missing from %s, %v", part, data, err)
		}
	}
}

func TestWatch(t *testing.T) {
	g := agenttest.Setup(t, Spec, 3, nil)
	table := agenttest.Play(t, g, append(slices.Clone(eventful), "accept")...)
	metrics, bluffs := make([]int32, len(Spec.Metrics)), make([]engine.Bluffs, 3)
	g.Rulebook.(engine.Watcher).Watch(table.Events(), metrics, bluffs)
	want := map[string]int32{
		"auctions": 4, "auctions.cow": 2, "auctions.dog": 2, "price.dog": 50, "free_cards": 3, "change_lost": 30,
		"overbids": 1, "overbids_caught": 1, "trades": 2, "early_trades": 2, "trades_accepted": 1, "trade_ties": 1, "trade_price": 30 + 50,
	}
	for i, m := range Spec.Metrics {
		if metrics[i] != want[m.Name] {
			t.Errorf("%s is %d, want %d", m.Name, metrics[i], want[m.Name])
		}
	}
	if want := []engine.Bluffs{{Chances: 2, Made: 1, Paid: 1}, {}, {Chances: 1, Made: 1, Paid: 1}}; !slices.Equal(bluffs, want) {
		t.Errorf("bluffs are %v, want %v", bluffs, want)
	}
}
