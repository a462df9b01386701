package playtest

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
)

// longestMove is in seconds. Over a longer one the person had left the table.
const longestMove = 300

// A timing sums the seconds of some moves, as people took them and as assumed.
type timing struct{ moves, real, assumed float64 }

func (t timing) plus(other timing) timing {
	return timing{t.moves + other.moves, t.real + other.real, t.assumed + other.assumed}
}

func (t timing) pace() float64 { return t.real / t.assumed }

// A gameClock says where the seconds of one game went.
type gameClock struct {
	timed   timing // people's moves that were timed
	untimed timing // their other choices, and the moves that a break fell in
	byKind  map[string]timing
	agents  float64 // assumed for the agents' moves
	whole   float64 // assumed for all that happened
	over    bool
}

func (g *playedGame) clock() gameClock {
	c, table := gameClock{byKind: map[string]timing{}}, engine.NewTable(g.game)
	for i, move := range g.moves {
		seat, hasChoice, before := table.State().Turn(), table.State().NumMoves() > 1, len(table.Events())
		table.Play(move)
		var own engine.EventType // the move itself, and not a round or a score that it brings about
		for _, e := range table.Events()[before:] {
			if int(e.Kind) < len(g.game.Spec.Events) {
				kind := g.game.Spec.Events[e.Kind]
				if c.whole += float64(kind.Seconds); own.Name == "" && e.Kind >= engine.FirstKind {
					own = kind
				}
			}
		}
		t := timing{moves: 1, assumed: float64(own.Seconds)}
		if g.seconds != nil {
			t.real = max(g.seconds[i], 0)
		}
		switch {
		case seat == engine.Chance:
		case !g.people.Has(seat):
			c.agents += t.assumed
		case t.real > 0 && t.real <= longestMove:
			c.timed, c.byKind[own.Name] = c.timed.plus(t), c.byKind[own.Name].plus(t)
		case t.real > 0 || hasChoice:
			c.untimed = c.untimed.plus(t)
		}
	}
	c.over = table.State().Turn() == engine.Nobody
	return c
}

// timedGames returns how long the finished games took or, if there is none, the
// unfinished ones. A move that was not timed gets the pace of the game's others.
func (all *records) timedGames() []timedGame {
	var finished, unfinished []timedGame
	var untimed, hasty, cutShort []int
	var sum timing
	byKind := map[string]timing{}
	for _, g := range all.games {
		c := g.clock()
		switch {
		case c.timed.assumed == 0 || c.timed.moves < c.untimed.moves/4:
			untimed = append(untimed, g.line)
			continue
		case c.timed.pace() < 1.0/absurdFactor:
			hasty = append(hasty, g.line)
			continue
		}
		sum = sum.plus(c.timed)
		for name, t := range c.byKind {
			byKind[name] = byKind[name].plus(t)
		}
		seconds := max(g.duration-c.untimed.real, c.timed.real) + c.timed.pace()*c.untimed.assumed
		game := timedGame{
			line: g.line, game: g.game, agents: (engine.FirstSeats(g.game.Players) &^ g.people).Len(),
			minutes: seconds / 60, spared: c.timed.pace() * c.agents / 60,
		}
		if c.over {
			finished = append(finished, game)
		} else {
			game.partial = c.whole / 60
			unfinished, cutShort = append(unfinished, game), append(cutShort, g.line)
		}
	}
	if hasty != nil {
		all.warn("The moves on %s were made over %d times as fast as assumed, which no table of people does, so their times are left out.", lineList(hasty), absurdFactor)
	}
	if sum.moves == 0 {
		all.note("The records time no game, so minutes stay as assumed.")
		return nil
	}
	all.notePace(sum, byKind)
	if finished == nil {
		finished, cutShort = unfinished, nil
	}
	if lines := slices.Sorted(slices.Values(append(untimed, cutShort...))); lines != nil {
		all.note("Left out of the minutes as unfinished or not timed: %s.", lineList(lines))
	}
	return finished
}

func (all *records) notePace(sum timing, byKind map[string]timing) {
	var kinds []string
	for _, name := range slices.Sorted(maps.Keys(byKind)) {
		if t := byKind[name]; name != "" {
			kinds = append(kinds, fmt.Sprintf("%s %.1f (assumed %.0f)", name, t.real/t.moves, t.assumed/t.moves))
		}
	}
	all.note("People took these seconds a move: %s.", results.List(kinds))
	if pace := sum.pace(); pace > oddFactor || pace < 1.0/oddFactor {
		all.warn("People took %.2g times the assumed seconds over their moves. Check that these were real games, and leave out any that was a trial.", pace)
	}
}
