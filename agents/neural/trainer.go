package neural

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Config says what to learn. All of it but Workers shapes the network.
type Config struct {
	// Settings are of one game, and each is drawn equally often.
	Settings []Setting
	// Games is the budget, over which the rate and the entropy bonus fall.
	Games int64
	Seed  uint64
	// From, if set, is the network to go on from.
	From *Network
	// SelfPlay is the share of games in which the learner has every seat. In half
	// of the rest it has one seat at a table of one rival, and in half it shares
	// the table with several. A setting with no rivals is always self-play.
	SelfPlay float64
	// Reply gives the learner one seat in every game, at a table of one rival.
	Reply bool

	// These have defaults that suit the built-in games.
	Hidden  []int      // the units of each hidden layer, in multiples of 64
	Rate    float64    // Adam's, at the start
	Entropy [2]float64 // the weight of the bonus, at the start and at the end
	Lambda  float64    // how far an advantage looks ahead, from 0 to 1
	Epochs  int        // passes over each batch; more than 1 pays where games are dear
	// The network that plays is an average over about this share of the training so
	// far, the latest part, because self-play circles around an equilibrium.
	Averaged float64

	// Two terms that steady self-play, and are off at 0. Magnet weighs a pull toward
	// the network's own recent average, which allows a higher Rate. Barrier, as a
	// multiple of the entropy bonus, keeps any move from dying out; it costs a little
	// at every decision, and so suits short games.
	Magnet, Barrier float64

	Workers int
}

// A Setting is a game to learn, and who else may sit at its table.
type Setting struct {
	Game   *engine.Game
	Rivals []Rival
}

// A Rival is an agent that does not learn.
type Rival struct {
	Name string
	// New is called for each seat of each worker, on several goroutines at once.
	New func() (agents.Agent, error)
}

// The random streams that derive from the seed.
const (
	weightStream = iota + 1
	gameStream
	shuffleStream
)

// A Trainer learns a network. It is an agents.Learner, and must be closed.
type Trainer struct {
	config       Config
	header       header
	description  *engine.Description
	net, average *mlp.Net
	adam         *mlp.Adam
	at           counters
	workers      []*worker
	games        [][]decision // of the batch in hand
	batch        []*decision
}

// counters, with the weights and Adam's averages, are all that a training remembers.
type counters struct {
	Games, Decisions, Steps int64
	NextBatch               int64 // in games
}

// NewTrainer checks a config and returns a trainer that has played no game yet.
func NewTrainer(c Config) (*Trainer, error) {
	if len(c.Settings) == 0 || c.Games < 1 {
		return nil, usage.Errorf("training needs a setting, and a budget of at least one game")
	}
	first := c.Settings[0].Game
	book, err := observable(first)
	if err != nil {
		return nil, err
	}
	var games []*engine.Game
	for _, s := range c.Settings {
		if s.Game.Spec != first.Spec {
			return nil, usage.Errorf("one network learns one game, not both %s and %s", first.Spec.Name, s.Game.Spec.Name)
		}
		if c.Reply && len(s.Rivals) == 0 {
			return nil, usage.Errorf("a reply needs a rival")
		}
		games = append(games, s.Game)
	}
	if err := c.fill(); err != nil {
		return nil, err
	}

	d := book.Description()
	t := &Trainer{config: c, description: d, at: counters{NextBatch: leastGames}}
	if c.From != nil {
		if _, err := c.From.fits(first); err != nil {
			return nil, err
		}
		t.net = c.From.net.Clone()
	} else {
		sizes := slices.Concat([]int{len(d.Entries)}, c.Hidden, []int{numOutputs(d)})
		if !possible(sizes) || 4*mlp.Count(sizes) > maxFile/2 {
			return nil, usage.Errorf("a network takes up to %d hidden layers, each a multiple of %d units, and %d MB of weights; %v does not fit",
				maxLayers-1, mlp.Lanes, maxFile/2>>20, c.Hidden)
		}
		t.net = mlp.New(sizes, engine.NewRand(engine.Mix(c.Seed, weightStream)))
	}
	t.average, t.adam = t.net.Clone(), mlp.NewAdam(t.net)
	t.header = header{Format: format, Game: first.Spec.Name, Description: d.Revision, Names: checksum(d), Sizes: t.net.Sizes, Seed: c.Seed}
	t.header.cover(games)
	for range max(c.Workers, 1) {
		t.workers = append(t.workers, &worker{Trainer: t, pass: t.net.NewPass(), magnet: t.average.NewPass(), tables: make([]*table, len(c.Settings))})
	}
	return t, nil
}

// fill puts in the defaults. A reply need not be hard to read, so its bonus ends
// far lower.
func (c *Config) fill() error {
	entropy := [2]float64{0.15, 0.03}
	if c.Reply {
		entropy = [2]float64{0.06, 0.005}
	}
	c.Rate, c.Entropy, c.Lambda = cmp.Or(c.Rate, 0.001), cmp.Or(c.Entropy, entropy), cmp.Or(c.Lambda, 0.8)
	c.Epochs, c.Averaged = max(c.Epochs, 1), cmp.Or(c.Averaged, 0.05)
	if c.Hidden == nil {
		c.Hidden = []int{128, 128}
	}
	within := func(x, most float64) bool { return x > 0 && x <= most }
	if !within(c.Rate, 0.01) || !within(c.Entropy[0], 10) || !within(c.Entropy[1], 10) || !within(c.Lambda, 1) || !within(c.Averaged, 1) {
		return usage.Errorf("the rate, the entropy bonus, lambda and the averaged share must be above 0, and at most 0.01, 10, 1 and 1")
	}
	if !(c.Magnet >= 0 && c.Magnet <= 10 && c.Barrier >= 0 && c.Barrier <= 10) {
		return usage.Errorf("the magnet and the barrier must be from 0 to 10")
	}
	return nil
}

// Played counts the games so far, and the learner's decisions in them.
func (t *Trainer) Played() (games, decisions int64) { return t.at.Games, t.at.Decisions }

// Network returns a copy of what has been learned so far.
func (t *Trainer) Network() *Network {
	n := &Network{t.header, t.average.Clone()}
	n.header.Games, n.header.Decisions = t.Played()
	return n
}

// NewAgent returns a player of that network, for the first setting.
func (t *Trainer) NewAgent() (agents.Agent, error) {
	return t.Network().NewPlayer(t.config.Settings[0].Game)
}

// WriteTo writes that network's file.
func (t *Trainer) WriteTo(w io.Writer) (int64, error) { return t.Network().WriteTo(w) }

// Close closes the rivals.
func (t *Trainer) Close() error {
	var errs []error
	for _, w := range t.workers {
		for _, rival := range w.made {
			errs = append(errs, agents.Close(rival))
		}
		w.made = nil
	}
	return errors.Join(errs...)
}

// inParallel shares the jobs from 0 to n-1 among the workers.
func (t *Trainer) inParallel(n int, do func(w *worker, job int)) {
	var next atomic.Int64
	work := func(w *worker) {
		for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
			do(w, job)
		}
	}
	var wg sync.WaitGroup
	for _, w := range t.workers[1:min(len(t.workers), n)] {
		wg.Go(func() { work(w) })
	}
	work(t.workers[0])
	wg.Wait()
}
