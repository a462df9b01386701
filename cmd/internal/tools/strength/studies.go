package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

const corgi = "corgi-butt"

var studies = map[string]func(*bench){
	"scripts": scripts, "ranges": ranges, "search": search, "attacks": attacks, "rules": rules, "people": people,
}

var large = []string{corgi, "skull", "claims", "kuhhandel"}

// usualGames is fewer in a game that takes ten times as long.
func usualGames(g *engine.Game) int {
	if g.Spec.Name == "kuhhandel" {
		return 1000
	}
	return 4000
}

// scripts seats expert among each script, under the printed rules.
func scripts(b *bench) {
	heading("one `expert` among", "2 seats", 3, 4, 5, 6)
	for _, name := range large {
		for _, script := range b.scripts(b.game(name, 3, nil)) {
			cells := []any{fmt.Sprintf("%s, `%s`", name, script)}
			for players := 2; players <= 6; players++ {
				var cell any = ""
				if g, err := must(b.catalog.Game(name)).Setup(players, nil); err == nil {
					cell = b.wins(g, "expert", script, usualGames(g))
				}
				cells = append(cells, cell)
			}
			row(cells...)
		}
	}
}

// leastShare returns how many fair shares expert wins among the script that is hardest for it.
func (b *bench) leastShare(g *engine.Game, games int) string {
	least := math.Inf(1)
	for _, script := range b.scripts(g) {
		least = min(least, b.wins(g, "expert", script, games)*float64(g.Players)/100)
	}
	return fmt.Sprintf("%.2f", least)
}

// ranges tries the ends of the ranges within which the shipped networks play unchanged.
func ranges(b *bench) {
	heading("fair shares among the hardest script", "fewest seats", 4, "most")
	for _, end := range []struct {
		game, rule string
		value      int
	}{{corgi, "bones", 3}, {corgi, "bones", 24}, {"skull", "bones", 3}, {"kuhhandel", "animals", 4}, {"claims", "hand", 2}, {"claims", "hand", 6}} {
		spec := must(b.catalog.Game(end.game))
		cells := []any{fmt.Sprintf("%s, `%s=%d`", end.game, end.rule, end.value)}
		for _, players := range []int{spec.MinSeats, 4, spec.MaxSeats} {
			g := b.game(end.game, players, engine.Values{end.rule: end.value})
			cells = append(cells, b.leastShare(g, usualGames(g)/2))
		}
		row(cells...)
	}
}

// search gives mcts eight times the simulations, and again.
func search(b *bench) {
	heading("seats, among", "`expert`", "`mcts` at 8", 64, 512)
	for _, players := range []int{2, 4} {
		g := b.game(corgi, players, nil)
		for _, rival := range append([]string{"expert"}, b.scripts(g)...) {
			row(fmt.Sprintf("%d, `%s`", players, rival), b.wins(g, "expert", rival, 10_000),
				b.wins(g, "mcts:sims=8", rival, 10_000), b.wins(g, "mcts:sims=64", rival, 4000), b.wins(g, "mcts:sims=512", rival, 1000))
		}
	}
}

// attacks trains a long reply to expert, and shorter ones to it and to the search.
func attacks(b *bench) {
	heading("a reply among", "seats", "games of training", "% won")
	for _, a := range []struct {
		agent   string
		players int
		budget  int64
	}{
		{"expert", 2, 40_000}, {"mcts:sims=64", 2, 40_000}, {"expert", 2, 100_000}, {"mcts", 2, 100_000}, {"expert", 2, 1_400_000}, {"expert", 4, 400_000},
	} {
		row("`"+a.agent+"`", a.players, results.Count(a.budget), b.attack(b.game(corgi, a.players, nil), a.agent, a.budget))
	}
}

func people(b *bench) {
	heading("four seats", large[0], large[1], large[2], large[3])
	for _, pair := range [][2]string{{"expert", "regular"}, {"regular", "casual"}, {"casual", "random"}} {
		cells := []any{fmt.Sprintf("one `%s` among `%s`", pair[0], pair[1])}
		for _, name := range large {
			g := b.game(name, 4, nil)
			cells = append(cells, b.wins(g, pair[0], pair[1], usualGames(g)))
		}
		row(cells...)
	}
}

// rules has expert learn settings of Corgi Butt that are drawn at random.
func rules(b *bench) {
	cache := must(os.MkdirTemp("", "strength"))
	defer func() { _ = os.RemoveAll(cache) }() // it is the system's to clear otherwise
	b.catalog = b.catalog.WithLearning(b.ctx, sim.Learning{Workers: b.workers, Cache: filepath.Join(cache, "networks")})
	heading("rules", "seats", "seconds", "fair shares among the hardest script", "a reply's points over a fair share", "faults that its check found")
	r := engine.NewRand(seed)
	for done := 0; done < b.settings; {
		players, rules := 2+done%5, drawRules(r)
		g, err := must(b.catalog.Game(corgi)).Setup(players, rules)
		if err != nil { // these rules do not go together
			continue
		}
		began := time.Now()
		network := must(b.catalog.Network(g))
		seconds := int(time.Since(began).Seconds())
		row("`"+results.Setting(rules)+"`", players, seconds, b.leastShare(g, 4000), b.attack(g, "expert", 20_000)-100/float64(players), len(network.Faults()))
		done++
	}
}

func drawRules(r *engine.Rand) engine.Values {
	rules := engine.Values{"faces": 2 + r.Below(6), "butts": 1 + r.Below(3), "cats": r.Below(4), "bones": 4 + r.Below(37)}
	for _, change := range []struct {
		rule  string
		value any
	}{{"own_flips", "all"}, {"own_butt", "choose"}, {"starter", "bettor"}, {"raising", "final-pass"}, {"knockout", "end"}, {"fine", 2}, {"catch_up", 2}, {"round_limit", 12}} {
		if r.Below(6) == 0 {
			rules[change.rule] = change.value
		}
	}
	return rules
}
