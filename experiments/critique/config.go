package critique

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// A Config asks what is wrong with a game. Its setup has no agents.
type Config struct {
	sim.Setup `only:"game,rule,seed"`
	// Seats holds seat counts and ranges of them, such as "3..5". Without any, it is Players.
	Seats  []string `option:"players" as:"N..M" label:"seats" help:"the seat counts to examine, such as 4, 3..5 or 2,4 (default: 4, or the nearest that the game takes)"`
	Effort float64  `option:"effort" default:"1" range:"0..100" help:"how long players learn and play, as a multiple of the usual"`
	NoMend bool     `option:"no-mend" label:"no mending" help:"do not look for a rule that mends a fault"`
}

var help = runner.Help{
	Summary: "Say what is wrong with a game, why, and how to play it well",
	Usage:   "--game GAME --players N..M",
	Text: `Players learn the game, and then show whether skill and bluffing pay, which cards
and moves are idle, whether three simple rules are enough, and when the game is
decided. A fault is reported only if two players, trained separately, both show it.
Where one of the game's rules can mend it, the change is checked on fresh games.

Findings show as they come. A seat count takes up to 15 minutes on two cores, and a
small game seconds. After Ctrl-C or a crash, simulate resume RUN goes on.`,
	Examples: `  simulate critique --game mine.star --players 3..5
  simulate critique --game skull --rule bones=3 --out skull
  simulate --game skull --agents policy:file=skull/guide.txt,expert --players 4`,
}

// Job is for experiments.Run.
func (c Config) Job() runner.Job[*Result] {
	return runner.Job[*Result]{Method: runner.Method{Name: "critique", Help: help, Without: []string{"bot", "bot-timeout"}}, Do: c.do}
}

// games returns the game at each seat count, the smallest first.
func (c Config) games(catalog *sim.Catalog) (games []*engine.Game, err error) {
	if len(c.Agents) > 0 {
		return nil, usage.At("agents", "", usage.Errorf("critique takes no agents, as it trains its own"))
	}
	spec, err := c.Spec(catalog)
	if err != nil {
		return nil, err
	}
	counts, err := seatCounts(c.Seats)
	if err != nil {
		return nil, err
	}
	if len(counts) == 0 {
		counts = []int{cmp.Or(c.Players, min(max(4, spec.MinSeats), spec.MaxSeats))}
	}
	for _, c.Players = range counts {
		g, err := c.NewGame(catalog)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, usage.At("game", "", neural.Learnable(games[0]))
}

func seatCounts(typed []string) (counts []int, err error) {
	for _, text := range typed {
		for item := range strings.SplitSeq(text, ",") {
			first, last, isRange := strings.Cut(item, "..")
			if !isRange {
				last = first
			}
			from, _ := strconv.Atoi(strings.TrimSpace(first)) // 0 is refused below
			to, _ := strconv.Atoi(strings.TrimSpace(last))
			if from < 2 || from > to || to > engine.MaxSeats {
				return nil, usage.Errorf("{players} must be seat counts from 2 to %d, such as 4, 3..5 or 2,4, not %s", engine.MaxSeats, usage.Quote(text))
			}
			for n := from; n <= to; n++ {
				counts = append(counts, n)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(counts))), nil
}
