// Package enginetest checks that a game keeps the promises of package engine.
//
// One call plays seeded random games and fails the test at the first broken
// promise, with the moves that led to it:
//
//	func TestConforms(t *testing.T) {
//		enginetest.Run(t, mygame.Spec, enginetest.Options{Invariant: cardsAreConserved})
//	}
package enginetest

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/allocs"
)

// Options say what Run plays. The zero value suits most games.
type Options struct {
	// Players lists the seat counts. The default is all that the game takes.
	Players []int
	// Rules holds the rule values that differ from the defaults.
	Rules engine.Values
	// Games is the number of games for each seat count. The default is 10.
	Games int
	// Invariant, if set, must hold in every position, sampled ones included.
	// It is the place to check that cards are conserved.
	Invariant func(engine.State) error
	// NoSecrets says that these rules hide nothing, so that sampled worlds
	// need not vary.
	NoSecrets bool
}

// Run checks, on seeded random play, that:
//   - games end, with winners and a declared ending;
//   - notation round-trips, and NumMoves, MoveAt, Allows and Menu agree, on
//     the state and on the mover's view;
//   - a copy shares nothing with its original, Reset forgets the last game,
//     and keeping a log changes nothing;
//   - changing only secrets changes no view, legal move, Key, sample or
//     observation, and a learner's slots hold legal moves;
//   - sampled worlds vary, agree with the view and can be played to the end;
//   - events are declared, announce every change of score, and can be narrated,
//     described and watched without giving away what is hidden;
//   - nothing that runs once a move allocates.
//
// It counts allocations, so the test must not be a parallel one.
func Run(t testing.TB, spec *engine.Spec, o Options) {
	t.Helper()
	players := o.Players
	if len(players) == 0 {
		for n := spec.MinSeats; n <= spec.MaxSeats; n++ {
			players = append(players, n)
		}
	}
	for _, n := range players {
		if err := check(spec, n, o); err != nil {
			t.Errorf("%s, %d players, rules %v: %v", spec.Name, n, o.Rules, err)
			return
		}
	}
}

// longestGame is the number of moves after which a game counts as endless.
const longestGame = 200_000

// A suite checks one game, set up for one seat count.
type suite struct {
	*engine.Game
	invariant func(engine.State) error
	rand      *engine.Rand
	names     []string
	table     *engine.Table // reused from game to game, as a run does
	moves     []engine.Move // of the game in hand
	at        int           // how many of them lead to the position being checked

	studied map[moment]int
	varied  bool // two samples of one view have differed
}

// A moment stands in for a phase of the game, which the engine does not know.
type moment struct {
	after  engine.Kind
	chance bool
}

// A broken promise unwinds the suite.
type broken string

func require(ok bool, format string, args ...any) {
	if !ok {
		fail(format, args...)
	}
}

func fail(format string, args ...any) { panic(broken(fmt.Sprintf(format, args...))) }

func check(spec *engine.Spec, players int, o Options) (err error) {
	g, err := spec.Setup(players, o.Rules)
	if err != nil {
		return err
	}
	s := &suite{Game: g, invariant: o.Invariant, rand: engine.NewRand(uint64(players)), studied: map[moment]int{}}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case broken:
			err = fmt.Errorf("%s\n%s", r, s.story())
		default:
			err = fmt.Errorf("panic: %v\n%s\n%s", r, s.story(), debug.Stack())
		}
	}()
	for seat := range players {
		s.names = append(s.names, fmt.Sprintf("seat %d", seat+1))
	}
	s.table = engine.NewTable(g)
	s.checkSpec()
	for range cmp.Or(o.Games, 10) {
		s.drawGame()
		s.checkGame()
		s.table.Reset()
		require(s.fingerprint(s.table.State()) == s.fingerprint(s.NewState()), "Reset does not return to the start of a game")
		s.checkTwins()
	}
	s.at = 0
	require(s.varied || o.NoSecrets, "sampled worlds never vary")
	s.checkAllocations()
	return nil
}

// story lists the moves that lead to the position being checked.
func (s *suite) story() string {
	const most = 300
	var moves []string
	for _, m := range s.moves[max(0, s.at-most):s.at] {
		moves = append(moves, s.Format(m))
	}
	return fmt.Sprintf("after %d moves, ending %q", s.at, moves)
}

func (s *suite) checkSpec() {
	require(len(s.Spec.Endings) > 0, "the spec declares no ending")
	_, watches := s.Rulebook.(engine.Watcher)
	require(watches || len(s.Spec.Metrics) == 0 && s.Spec.Bluff == "",
		"the spec declares metrics or bluffs, but the rulebook is no Watcher")
	declared := map[string]bool{"": true}
	for _, m := range s.Spec.Metrics {
		require(!declared[m.Name], "the metric name %q is empty or taken", m.Name)
		declared[m.Name] = true
	}
	for _, m := range s.Spec.Metrics {
		require(declared[m.Per], "metric %s is per %q, which is not declared", m.Name, m.Per)
	}
	if book, ok := s.Rulebook.(engine.Observable); ok {
		s.checkDescription(book.Description())
	}
	_, err := s.Rules.Fill(s.Spec.AllRules(), "rule", s.Spec.Name)
	require(err == nil, "a default is out of range: %v", err)
}

// drawGame picks the moves of the next game.
func (s *suite) drawGame() {
	s.moves, s.at = s.moves[:0], 0
	for state := s.NewState(); state.Turn() != engine.Nobody; s.at++ {
		require(s.at < longestGame, "the game does not end")
		require(state.NumMoves() > 0, "the game is not over, but there is no legal move")
		m := engine.RandomMove(state, s.rand)
		s.moves = append(s.moves, m)
		state.Play(m, nil)
	}
}

// checkGame replays the game at the table. Every position gets the cheap
// checks. The costly ones go to a few at random and to every rare moment.
func (s *suite) checkGame() {
	const studiesPerGame, studiesPerMoment = 6, 3
	s.table.Reset()
	state, unlogged := s.table.State(), s.NewState()
	s.at = 0
	scores := s.scores(state)
	for ; ; s.at++ {
		s.checkPosition(state)
		require(s.glance(state) == s.glance(unlogged), "the same moves give another state after Reset, or without a log")
		events := s.table.Events()
		now := moment{chance: state.Turn() == engine.Chance}
		if len(events) > 0 {
			now.after = events[len(events)-1].Kind
		}
		over := s.at == len(s.moves)
		if over || s.studied[now] < studiesPerMoment || s.rand.Below(len(s.moves)) < studiesPerGame {
			s.studied[now]++
			s.checkChoices(state)
			s.checkCopy(state)
			s.checkWatch(events)
			for seat := range engine.Seat(s.Players) {
				s.checkView(seat)
			}
		}
		if over {
			return
		}
		m := s.moves[s.at]
		s.checkMove(state, m)
		s.table.Play(m)
		unlogged.Play(m, nil)
		s.checkEvents(s.table.Events()[len(events):], scores)
	}
}

func (s *suite) scores(state engine.State) []int {
	scores := make([]int, s.Players)
	for seat := range scores {
		scores[seat] = state.Score(engine.Seat(seat))
	}
	return scores
}

func (s *suite) isSeat(seat engine.Seat) bool { return seat >= 0 && int(seat) < s.Players }

func (s *suite) checkAllocations() {
	world, menu := s.NewState(), make([]engine.Move, 0, 1024)
	metrics, bluffs := make([]int32, len(s.Spec.Metrics)), make([]engine.Bluffs, s.Players)
	observable, _ := s.Rulebook.(engine.Observable)
	var o engine.Observation
	var r engine.Rand
	allocations := allocs.Steady(func() {
		r.Seed(1)
		s.table.Reset()
		state := s.table.State()
		for _, m := range s.moves {
			if seat := state.Turn(); seat != engine.Chance {
				v := s.table.View(seat)
				v.Allows(engine.RandomMove(v, &r))
				menu = v.Menu(menu[:0])
				v.Sample(world, &r)
				if observable != nil {
					observable.Observe(v, &o)
				}
				state.Key(seat)
				state.Score(seat)
			}
			state.Allows(engine.RandomMove(state, &r))
			menu = state.Menu(menu[:0])
			world.CopyFrom(state)
			world.Play(m, nil)
			world.Result()
			s.table.Play(m)
		}
		if w, ok := s.Rulebook.(engine.Watcher); ok {
			clear(metrics)
			clear(bluffs)
			w.Watch(s.table.Events(), metrics, bluffs)
		}
	})
	require(allocations == 0, "a game of %d moves allocates %v times", len(s.moves), allocations)
}
