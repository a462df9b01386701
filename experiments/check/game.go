package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// The effort that a check of a game takes.
const (
	defaultGameGames = 1000    // at each seat count
	movesPerCount    = 200_000 // after which a seat count gets no further default games
	fewestGames      = 10
	otherSettings    = 40
	sampledGames     = 4 // at each setting, in which worlds are drawn as a search would
)

// A GameReport is what random play showed of a game itself.
type GameReport struct {
	Seats []SeatCount `json:"seats"`
	// Problem is the first thing that went wrong under the rules that were asked for.
	Problem *GameProblem `json:"problem,omitempty"`
	// OtherRules is the first under other values, which does not fail the check.
	OtherRules *GameProblem `json:"other_rules,omitempty"`
	// Unreached lists the lines of the file that no game ran.
	Unreached []int `json:"unreached_lines,omitempty"`
}

// A SeatCount sums up the games of one.
type SeatCount struct {
	Players     int    `json:"players"`
	Games       int    `json:"games"`
	MedianMoves int    `json:"median_moves"`
	MostMoves   int    `json:"most_moves"`
	Unfinished  int    `json:"unfinished"`        // games that reached the limit on moves
	Refused     string `json:"refused,omitempty"` // why the game does not take so many
}

// A GameProblem is a mistake, with the game that shows it.
type GameProblem struct {
	Text   string        `json:"error"`
	Line   int           `json:"line,omitempty"`
	Record record.Record `json:"record"`
}

type gameChecker struct {
	ctx   context.Context
	spec  *engine.Spec
	audit *gamefile.Audit // nil for a game in Go
	rand  *engine.Rand
	moves []engine.Move // of the game in hand
}

// checkGame plays random games at every seat count, or at the one that is given.
func (c Config) checkGame(ctx context.Context, catalog *sim.Catalog) (*engine.Game, *GameReport, error) {
	game, err := c.NewGame(catalog)
	if err != nil {
		return nil, nil, err
	}
	k := &gameChecker{ctx: ctx, spec: game.Spec, audit: gamefile.NewAudit(game), rand: engine.NewRand(c.SeedValue())}
	if k.audit != nil {
		k.spec = k.audit.Spec
	}
	fewest, most := k.spec.MinSeats, k.spec.MaxSeats
	if c.Players > 0 {
		fewest, most = c.Players, c.Players
	}
	report := new(GameReport)
	for players := fewest; players <= most && report.Problem == nil; players++ {
		var seats SeatCount
		seats, report.Problem = k.play(players, c.Rules, int(c.Games))
		report.Seats = append(report.Seats, seats)
	}
	for i := 0; i < otherSettings && report.Problem == nil && report.OtherRules == nil && k.audit != nil; i++ {
		if rules := gamefile.RandomRules(k.spec, k.rand); len(rules) > 0 {
			_, report.OtherRules = k.play(fewest+i%(most-fewest+1), rules, sampledGames)
		}
	}
	if k.audit != nil && report.Problem == nil {
		report.Unreached = k.audit.Unreached()
	}
	return game, report, ctx.Err()
}

// play plays so many games of a setting, or with 0 as many as are quick.
func (k *gameChecker) play(players int, rules engine.Values, games int) (SeatCount, *GameProblem) {
	seats := SeatCount{Players: players}
	k.moves = k.moves[:0]
	g, err := k.spec.Setup(players, rules)
	if mistake, ok := errors.AsType[*engine.Mistake](err); ok && !mistake.Meant {
		return seats, k.problem(&engine.Game{Spec: k.spec, Players: players, Rules: rules}, mistake)
	} else if err != nil {
		seats.Refused = err.Error()
		return seats, nil
	}
	var lengths []int // of the games that ended
	var endless *GameProblem
	table, world := engine.NewTable(g), g.NewState()
	for total := 0; k.ctx.Err() == nil; seats.Games++ {
		if seats.Games == games && games > 0 || games == 0 && (seats.Games == defaultGameGames || total > movesPerCount && seats.Games >= fewestGames) {
			break
		}
		if err := k.game(table, world, seats.Games < sampledGames); err != nil {
			return seats, k.problem(g, err)
		}
		total, seats.MostMoves = total+len(k.moves), max(seats.MostMoves, len(k.moves))
		if _, ending := table.State().Result(); table.State().Turn() == engine.Nobody && g.Spec.Endings[ending] != engine.MoveLimit {
			lengths = append(lengths, len(k.moves))
		} else if seats.Unfinished++; endless == nil {
			endless = k.problem(g, errors.New(""))
		}
	}
	if slices.Sort(lengths); len(lengths) > 0 {
		seats.MedianMoves = lengths[len(lengths)/2]
	}
	// Random play can be slow to end a sound game. But a game that lasts many times
	// as long as most is stuck.
	const stuck = 50
	if endless == nil || 2*seats.Unfinished <= seats.Games && stuck*seats.MedianMoves > seats.MostMoves {
		return seats, nil
	}
	endless.Text = fmt.Sprintf("%s: the game does not always end. With random play, %d of %s still went on after %s moves. Give it a rule that brings it to an end, such as a last round",
		k.spec.Name, seats.Unfinished, results.Plural(int64(seats.Games), "game"), results.Count(int64(seats.MostMoves)))
	return seats, endless
}

// game plays one. If sampled, it also draws worlds at some decisions.
func (k *gameChecker) game(table *engine.Table, world engine.State, sampled bool) (err error) {
	defer engine.Catch(&err)
	const sampledMoves, oneIn = 400, 8
	table.Reset()
	s := table.State()
	if k.moves = k.moves[:0]; k.audit != nil {
		k.audit.Begin(s)
	}
	for seat := s.Turn(); seat != engine.Nobody && len(k.moves) < sim.MaxMoves; seat = s.Turn() {
		if s.NumMoves() == 0 {
			return fmt.Errorf("%s: the game is not over, but there is no legal move", k.spec.Name)
		}
		if seat != engine.Chance && k.audit != nil {
			if err := k.audit.Decision(); err != nil {
				return err
			}
		}
		if seat != engine.Chance && sampled && len(k.moves) < sampledMoves && k.rand.Below(oneIn) == 0 {
			if table.View(seat).Sample(world, k.rand); world.Key(seat) != s.Key(seat) {
				return fmt.Errorf("%s: a world that seat %d imagines does not agree with what it has seen", k.spec.Name, seat+1)
			}
		}
		k.moves = append(k.moves, engine.RandomMove(s, k.rand))
		table.Play(k.moves[len(k.moves)-1])
	}
	return nil
}

func (k *gameChecker) problem(g *engine.Game, err error) *GameProblem {
	p := &GameProblem{Text: err.Error(), Record: record.Of(g, k.moves)}
	if mistake, ok := errors.AsType[*engine.Mistake](err); ok {
		p.Line = mistake.Line
	}
	return p
}
