package live

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Stage says how far a table has come.
type Stage string

// The stages.
const (
	Waiting Stage = "waiting" // for people to join
	Playing Stage = "playing"
	Over    Stage = "over"
	PutAway Stage = "put-away" // before its end
)

// ErrStale refuses a move that was chosen in a position that has since passed.
var ErrStale = errors.New("the game has moved on")

// A Table is one game and its players. Many goroutines may use it.
type Table struct {
	ID      string
	Created time.Time
	Game    *engine.Game
	Invite  string // empty if nobody can join

	store *Store
	setup *setup

	mu      sync.Mutex
	journal journal
	now     Snapshot
	holders []holder // by seat
	state   engine.State
	changed chan struct{} // closed and replaced at every change
	learned bool          // the agents know the rules
	dealing bool          // a goroutine is running deal
	clock   clock
}

// A Snapshot is a table at one moment. Later moves do not change it.
type Snapshot struct {
	Stage   Stage
	Names   []string // by seat; empty where an agent sits
	Left    []string // by seat: the person who left it to its agent in mid-game, if any
	Agents  []string // by seat
	Moves   []engine.Move
	Seconds []float64 // follow Moves
	Turn    engine.Seat
	Winners engine.SeatSet
	Updated time.Time
	LeftOut bool // of the playtests, as a spoiled or trial game
	Shown   bool // the seat to move has been shown its turn, or may have been before a restart
	// Learning is how long the agents are expected to take, while they learn the rules.
	// Stand-ins play for them meanwhile.
	Learning time.Duration
	// Trouble says why the game has stopped: an agent's failure, or a mistake in its file.
	Trouble error
	// Changes counts the changes other than moves, after which a page is stale.
	Changes int
}

// Open reports whether the game has yet to end.
func (s Snapshot) Open() bool { return s.Stage == Waiting || s.Stage == Playing }

// Timed reports whether the game has ended, and a person's move in it was timed.
func (s Snapshot) Timed() bool {
	return !s.Open() && slices.ContainsFunc(s.Seconds, func(seconds float64) bool { return seconds > 0 })
}

// People returns the seats that persons hold.
func (s Snapshot) People() (people engine.SeatSet) {
	for seat, name := range s.Names {
		if name != "" {
			people |= engine.Only(engine.Seat(seat))
		}
	}
	return people
}

func (st *Store) newTable(id string, first entry) (*Table, error) {
	s := first.Setup
	spec, err := st.games(s.Game)
	if err != nil {
		return nil, err
	}
	if s.Digest != "" && s.Digest != spec.PlayDigest {
		return nil, errors.New("the file of its game has been changed")
	}
	game, err := spec.Setup(len(s.Agents), s.Rules)
	if err != nil {
		return nil, err
	}
	state := game.NewState()
	return &Table{
		ID: id, Created: first.Time, Game: game, Invite: s.Invite,
		store: st, setup: s, journal: journal{path: st.path(id)},
		holders: make([]holder, game.Players), state: state, changed: make(chan struct{}),
		now: Snapshot{Stage: Waiting, Names: make([]string, game.Players), Left: make([]string, game.Players), Agents: s.Agents, Turn: state.Turn(), Updated: first.Time},
	}, nil
}

// Now returns the table as it stands.
func (t *Table) Now() Snapshot {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.now
}

// Wait returns the table once it has more than so many moves or another count
// of changes, or when ctx is done.
func (t *Table) Wait(ctx context.Context, moves, changes int) Snapshot {
	for {
		t.mu.Lock()
		now, changed := t.now, t.changed
		t.mu.Unlock()
		if len(now.Moves) > moves || now.Changes != changes {
			return now
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return now
		}
	}
}

// Show starts the clock of a seat that is being shown its turn.
func (t *Table) Show(seat engine.Seat, at int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.now.Turn == seat && at == len(t.now.Moves) {
		t.now.Shown = true
		t.clock.show(time.Now())
	}
}

// Play makes a person's move, which they chose after at moves. The same move
// for the same position, as from a double tap, is played once. thought is the
// seconds that their page counted, or 0 if it did not.
func (t *Table) Play(seat engine.Seat, at int, text string, thought float64) error {
	move, err := t.Game.ReadMove(text)
	if err != nil {
		return usage.Errorf("%w", err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch {
	case at >= 0 && at < len(t.now.Moves) && t.moverAt(at) == seat && t.now.Moves[at] == move:
		return nil
	case t.now.Stage != Playing || at != len(t.now.Moves) || t.now.Turn != seat || !t.holds(seat):
		return ErrStale
	case !t.state.Allows(move):
		return usage.Errorf("%s is not a legal move here", usage.Quote(t.Game.Format(move)))
	}
	e := entry{Move: t.Game.Format(move)}
	e.Seconds, e.Interrupted = t.clock.read(time.Now(), thought)
	if err := t.try(move); err != nil {
		t.troubled(err)
		return ErrStale
	}
	return t.commit(e)
}

// try plays a move on a copy, so that one that runs into a mistake in a game file is
// never saved.
func (t *Table) try(move engine.Move) (err error) {
	defer engine.Catch(&err)
	state := t.Game.NewState()
	state.CopyFrom(t.state)
	state.Play(move, new(engine.Log))
	return nil
}

// troubled stops the game for a reason, or with nil lets it go on.
func (t *Table) troubled(err error) {
	t.now.Trouble = err
	t.now.Changes++
	t.announce()
}

// moverAt says who made a move. Without it, a seat could learn another's
// secret move by offering each as a repeat of its own.
func (t *Table) moverAt(at int) engine.Seat {
	state := t.Game.NewState()
	for _, move := range t.now.Moves[:at] {
		state.Play(move, nil)
	}
	return state.Turn()
}

// commit saves an entry, and only then lets it take effect.
func (t *Table) commit(e entry) error {
	e.Time = time.Now()
	if err := t.journal.append(e); err != nil {
		return err
	}
	defer t.announce()
	return t.apply(e)
}

func (t *Table) announce() {
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *Table) apply(e entry) (err error) {
	defer engine.Catch(&err)
	if e.LeftOut != nil {
		t.now.LeftOut = *e.LeftOut
		return nil
	}
	t.now.Updated = e.Time
	switch {
	case e.Move != "":
		move, err := t.Game.ReadMove(e.Move)
		if err != nil || t.now.Stage != Playing || !t.state.Allows(move) {
			return fmt.Errorf("the move %s is not legal", usage.Quote(e.Move))
		}
		t.clock.count(e, t.now.Turn >= 0 && t.now.People().Has(t.now.Turn))
		if seat := t.now.Turn; seat >= 0 {
			t.holders[seat].moved(t.mover(seat, e.StandIn), t.holds(seat))
		}
		t.state.Play(move, nil)
		t.now.Moves, t.now.Seconds = append(t.now.Moves, move), append(t.now.Seconds, e.Seconds)
		t.now.Turn, t.now.Shown = t.state.Turn(), false
		if t.now.Turn == engine.Nobody {
			t.now.Stage = Over
			t.now.Winners, _ = t.state.Result()
		}
		return nil
	case e.Seat >= 1 && e.Seat <= t.Game.Players:
		t.seat(engine.Seat(e.Seat-1), e)
	case e.Stage == Playing || e.Stage == PutAway:
		t.now.Stage, t.clock.lastMove = e.Stage, e.Time
	default:
		return errors.New("it is not a move, a seat or a stage")
	}
	t.now.Changes++
	return nil
}
