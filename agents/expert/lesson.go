package expert

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// Work is counted in the microseconds that a model of one recent core would take, so
// a budget gives the same network on any machine.
const (
	adaptingWork = 120e6 // for a game in Go, from its shipped network
	freshWork    = 200e6 // for any other
	mostGames    = 600e3 // which a very short game comes to sooner
	// What the check adds. In a long game a shorter attack finds next to nothing.
	duelShare, attackShare = 0.1, 0.3
	// A lesson over n settings is longer by the fourth root of n, and at most this.
	mostLonger = 2.5
)

// A lesson is the learning of one network, and its check.
type lesson struct {
	*Tutor
	config neural.Config
	work   float64
	name   string       // of the game, as the user gave it
	pilot  neural.Pilot // the mean over the settings
	key    string       // a hash of all that shapes the result
}

// sample returns up to n of a list, spread evenly from its first to its last.
func sample[T any](all []T, n int) (some []T) {
	if len(all) <= n {
		return all
	}
	for i := range n {
		some = append(some, all[i*(len(all)-1)/(n-1)])
	}
	return some
}

func (t *Tutor) newLesson(games []*engine.Game, e effort) (*lesson, error) {
	largest := slices.MaxFunc(games, func(a, b *engine.Game) int { return cmp.Compare(a.Players, b.Players) })
	l := &lesson{Tutor: t, name: largest.Spec.Name, work: freshWork}
	l.config = neural.Config{From: neural.Nearest(largest), Seed: uint64(e.seed), Workers: cmp.Or(t.Workers, runtime.GOMAXPROCS(0))}
	spec, hash := *largest.Spec, sha256.New()
	if spec.PlayDigest != "" {
		spec.Name = "a game file" // whose name must not change the network's bytes
	}
	if l.config.From != nil {
		if spec.PlayDigest == "" {
			l.work = adaptingWork
		}
		hash.Write(l.config.From.Bytes())
	}

	for _, g := range games {
		g = &engine.Game{Rulebook: g.Rulebook, Spec: &spec, Players: g.Players, Rules: g.Rules}
		l.config.Settings = append(l.config.Settings, neural.Setting{Game: g, Rivals: rivals(g, t.Scripts)})
		fmt.Fprintln(hash, settingOf(g))
	}
	const settings, gamesEach = 4, 32
	piloted := sample(games, settings)
	for _, g := range piloted {
		p, err := neural.NewPilot(g, l.config.From, gamesEach)
		if err != nil {
			return nil, err
		}
		n := float64(len(piloted))
		l.pilot.Decisions += float64(p.Decisions*float64(g.Players)) / n
		l.pilot.Moves += p.Moves / n
		l.pilot.Entries += p.Entries / n
		fmt.Fprintln(hash, p) // which notices most changes to a game in Go
	}
	l.config.Mix(largest.Players)
	l.work = min(l.work, mostGames*l.pilot.Decisions*l.decisionWork())
	l.work *= e.length * min(math.Sqrt(math.Sqrt(float64(len(games)))), mostLonger)
	l.config.Decisions = int64(l.work/l.decisionWork()) + 1

	for _, script := range t.Scripts {
		fmt.Fprintln(hash, script.Name, script.Revision, script.Params)
	}
	fmt.Fprintln(hash, revision, spec.Name, spec.PlayDigest, spec.Revision, *largest.Rulebook.(engine.Observable).Description(), e, l.work)
	l.key = fmt.Sprintf("%.16x", hash.Sum(nil))
	return l, nil
}

func rivals(g *engine.Game, specs []agents.Spec) (all []neural.Rival) {
	for _, spec := range specs {
		all = append(all, neural.Rival{Name: spec.Name, New: func() (agents.Agent, error) { return spec.Make(g, nil) }})
	}
	return all
}

func (l *lesson) isFile() bool { return l.config.Settings[0].Game.Spec.PlayDigest != "" }

// moveWork is what the game takes to make a move.
func (l *lesson) moveWork() float64 {
	if l.isFile() {
		return 0.5
	}
	return 0.04
}

// decisionWork is what it takes to make a decision and learn from it. The constants
// are round numbers from timing the shipped games.
func (l *lesson) decisionWork() float64 {
	inputs := len(l.config.Settings[0].Game.Rulebook.(engine.Observable).Description().Entries)
	uncached := max(math.Sqrt(float64(inputs)/400), 1) // a larger network spills out of the processor's cache
	work := float64((2.5+float64(0.07*l.pilot.Entries))*uncached) + float64(l.moveWork()*l.pilot.Moves)/l.pilot.Decisions
	if l.isFile() {
		work += 3 // to derive the inputs
	}
	return work
}

// duration forecasts the time of the lesson. More cores help less and less.
func (l *lesson) duration() time.Duration {
	const serial = 0.12
	cores := float64(min(l.config.Workers, runtime.GOMAXPROCS(0), 8))
	return time.Duration((l.work+l.workFor(duelShare)+l.workFor(attackShare))*(serial+(1-serial)/cores)) * time.Microsecond
}

func (t *Tutor) say(format string, args ...any) {
	if t.Say != nil {
		t.Say(format, args...)
	}
}

// learn returns the network for some settings, from the cache if that has it.
func (t *Tutor) learn(games []*engine.Game, e effort) (*neural.Network, error) {
	l, err := t.newLesson(games, e)
	if err != nil {
		return nil, err
	}
	c := t.cache()
	release, err := c.claim(t.Ctx, l.key, func() { t.say("Another command is learning these rules. Waiting for it.") })
	if err != nil {
		return nil, err
	}
	defer release()
	n := c.find(l.key)
	if n == nil {
		if n, err = l.run(c); err != nil {
			return nil, err
		}
		if err := c.store(l.key, n); err != nil {
			t.say("Warning: what was learned cannot be kept for later commands: %v", err)
		}
	}
	if t.Progress == nil { // otherwise the result says so
		for _, fault := range n.Faults() {
			t.say("Warning: %s", fault)
		}
	}
	return n, nil
}

func (l *lesson) run(c cache) (*neural.Network, error) {
	what := "these rules"
	if n := len(l.config.Settings); n > 1 {
		what = fmt.Sprintf("these %d settings", n)
	}
	l.say("No shipped network has been shown to play %s of %s well, so the players learn them first. That takes about %s.", what, l.name, inWords(l.duration()))
	n, err := l.train(c)
	if err != nil {
		return nil, err
	}
	l.say("Checking what they have learned.")
	faults, err := l.check(n)
	if err != nil {
		return nil, err
	}
	return n.WithFaults(faults), nil
}

// train goes on from the cache's checkpoint, if there is one, and leaves one there
// when it is stopped.
func (l *lesson) train(c cache) (_ *neural.Network, err error) {
	trainer, err := c.restore(l.key, l.config)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, trainer.Close()) }()
	const parts, sayEvery = 1000, 30 * time.Second
	first := trainer.Done()
	told, began := int64(first*parts), time.Now()
	kept, said := began, began
	if l.Progress != nil {
		l.Progress.Step("learning the rules", "step", parts-told)
	}
	err = trainer.Train(l.Ctx, math.MaxInt64, func(int64) {
		done := trainer.Done()
		if now := int64(done * parts); l.Progress != nil && now > told {
			l.Progress.Played(now - told)
			told = now
		}
		if time.Since(kept) > checkpointEvery {
			c.keep(l.key, trainer)
			kept = time.Now()
		}
		if time.Since(said) > sayEvery && done < 1 {
			left := float64(time.Since(began)) * (1 + duelShare + attackShare - done) / (done - first)
			l.say("Learning the rules: %.0f%% done, about %s left.", 100*done, inWords(time.Duration(left)))
			said = time.Now()
		}
	})
	c.keep(l.key, trainer)
	return trainer.Network(), err
}

func inWords(d time.Duration) string {
	if d < 95*time.Second {
		return fmt.Sprintf("%.0f seconds", max(d.Round(10*time.Second), 10*time.Second).Seconds())
	}
	return fmt.Sprintf("%.0f minutes", d.Round(time.Minute).Minutes())
}
