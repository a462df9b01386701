package critique

import (
	"bytes"
	"errors"
	"fmt"
	"hash/fnv"
	"math"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// Work is counted in the microseconds that a model of one core would take, as in package
// expert, so that a budget gives the same result on any machine.
const (
	fullWork  = 220e6 // to learn a game of the usual size
	smallWork = fullWork / 4
)

// An exam is one setting of the game, with one player who learns it.
type exam struct {
	*critic
	size
	game *engine.Game
	name string // no two exams share one
	// find returns the player's network. It is called when that is first needed.
	find    func() (*neural.Network, error)
	network *neural.Network
	// focus holds faults to look for first, or with onlyFocus alone.
	focus     []suspicion
	onlyFocus bool
	figures   Figures
}

// A size is what a game takes.
type size struct {
	work         float64 // to learn it
	decisionWork float64 // to make a decision and learn from it
	small        bool
}

// sizeOf lets the work grow with the choices in a game and with all that a player can see.
func (c *critic) sizeOf(g *engine.Game) (size, error) {
	const perChoiceAndInput, leastDecisions = 400, 300e3
	pilot, err := neural.NewPilot(g, nil, 64)
	inputs := float64(len(g.Rulebook.(engine.Observable).Description().Entries))
	choices := pilot.Decisions * float64(g.Players)
	s := size{decisionWork: float64((5.5+float64(0.07*pilot.Entries))*max(math.Sqrt(inputs/400), 1)) + float64(pilot.Moves/choices/2)}
	s.work = max(perChoiceAndInput*choices*inputs, leastDecisions) * s.decisionWork
	if s.small = s.work < smallWork; !s.small {
		s.work = fullWork
	}
	s.work *= c.Effort
	return s, err
}

// tuning is the work of learning a change, from a network that knows the game.
func (s size) tuning() float64 {
	if s.small {
		return s.work / 2
	}
	return s.work / 6
}

// playing is the work of one careful measurement.
func (s size) playing() float64 {
	if s.small {
		return s.work / 4
	}
	return s.work / 12
}

func (c *critic) newExam(g *engine.Game, name string, s size) *exam {
	return &exam{critic: c, size: s, game: g, name: name, figures: Figures{Players: g.Players, forScore: g.Spec.ScoreIsPayoff}}
}

// newPair makes the first player the agent expert, unless the game is so small that a
// moment's learning will do. The second always starts from nothing.
func (c *critic) newPair(g *engine.Game, name string) (*pair, error) {
	s, err := c.sizeOf(g)
	first, second := c.newExam(g, name+"-first", s), c.newExam(g, name+"-second", s)
	first.find = func() (*neural.Network, error) {
		switch {
		case neural.Shown(g):
			return neural.Shipped(g)
		case s.small:
			return first.learn(nil, s.work, g)
		case c.Effort != 1 || c.Catalog.Learning().Off:
			return first.learn(neural.Nearest(g), s.work, g)
		}
		return first.keep("player", func() (*neural.Network, error) { return c.Catalog.Network(g) })
	}
	second.find = func() (*neural.Network, error) { return second.learn(nil, s.work, g) }
	return &pair{first: first, second: second}, err
}

// player returns the exam's network.
func (e *exam) player() (_ *neural.Network, err error) {
	if e.network == nil {
		e.network, err = e.find()
	}
	return e.network, err
}

// seed gives each step of each exam fresh games.
func (e *exam) seed(step string) uint64 {
	hash := fnv.New64a()
	fmt.Fprint(hash, e.name, " ", step)
	return engine.Mix(e.SeedValue(), hash.Sum64())
}

// fileName holds none of a step's text, which may be a user's.
func (e *exam) fileName(step, extension string) string {
	return fmt.Sprintf("%s-%016x%s", e.name, e.seed(step), extension)
}

// learn trains the exam's player on some settings, from a network or from nothing.
func (e *exam) learn(from *neural.Network, work float64, games ...*engine.Game) (*neural.Network, error) {
	config := neural.Config{From: from}
	if config.Mix(e.game.Players); e.small {
		config.Hidden = []int{64}
	}
	for _, g := range games {
		s := neural.Setting{Game: g}
		for _, script := range e.Catalog.Scripts(g.Spec) {
			s.Rivals = append(s.Rivals, neural.Rival{Name: script.Name, New: func() (agents.Agent, error) { return script.Make(g, nil) }})
		}
		config.Settings = append(config.Settings, s)
	}
	return e.train("learning the game", config, work)
}

// keep is remember for a network.
func (e *exam) keep(step string, take func() (*neural.Network, error)) (*neural.Network, error) {
	name := e.fileName(step, ".net")
	if n, err := neural.Parse(e.memory.read(name)); err == nil {
		return n, nil
	}
	n, err := take()
	if err != nil {
		return nil, err
	}
	return n, e.memory.write(name, n.Bytes())
}

// train goes on from the step's checkpoint, if there is one, and leaves one when it is stopped.
func (e *exam) train(step string, config neural.Config, work float64) (*neural.Network, error) {
	config.Decisions, config.Seed, config.Workers = int64(work/e.decisionWork)+1, e.seed(step), e.Workers
	name := e.fileName(step, ".checkpoint")
	return e.keep(step, func() (*neural.Network, error) {
		trainer, err := neural.NewTrainer(config)
		if data := e.memory.read(name); err == nil && data != nil && trainer.Restore(bytes.NewReader(data)) != nil {
			trainer, err = neural.NewTrainer(config)
		}
		if err != nil {
			return nil, err
		}
		const parts, checkpointEvery = 1000, 10 * time.Second
		told, kept := int64(trainer.Done()*parts), time.Now()
		var unsaved error
		checkpoint := func() {
			var data bytes.Buffer
			unsaved, kept = errors.Join(trainer.Checkpoint(&data), e.memory.write(name, data.Bytes())), time.Now()
		}
		e.Progress.Step(fmt.Sprintf("%d players: %s", e.game.Players, step), "step", parts-told)
		err = trainer.Train(e.ctx, math.MaxInt64, func(int64) {
			now := int64(trainer.Done() * parts)
			e.Progress.Played(now - told)
			if told = now; time.Since(kept) > checkpointEvery {
				checkpoint()
			}
		})
		if e.ctx.Err() != nil {
			checkpoint()
		}
		return trainer.Network(), errors.Join(err, unsaved, trainer.Close())
	})
}
