package neural

import (
	"cmp"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Config says what to learn. All of it but Workers shapes the network.
type Config struct {
	// Settings are of one game, and each is drawn equally often.
	Settings []Setting
	// Games is the budget, over which the rate and the temperature fall.
	Games int64
	// Decisions, if set, is the budget in place of Games. It counts all seats' choices.
	Decisions int64
	Seed      uint64
	// From, if set, is the network to go on from.
	From *Network
	// SelfPlay is the share of games in which the learner has every seat. In half
	// of the rest it has one seat at a table of one rival, and in half it shares
	// the table with several. A setting with no rivals is always self-play.
	SelfPlay float64
	// Reply gives the learner one seat in every game, at a table of one rival.
	Reply bool

	// Blind keeps from the network the entries that tell only of a seat's habits, in a
	// game that lists them. It then cannot read a rival, nor be fooled by one who poses.
	Blind bool

	// These have defaults that suit the built-in games.
	Hidden []int   // the units of each hidden layer, in multiples of 64
	Rate   float64 // the optimiser's, at the start
	Lambda float64 // how far a return looks ahead, from 0 to 1
	// Temperature, at the start and at the end, is the gain in shares of a win for
	// which a move is played e times as often.
	Temperature [2]float64
	// Magnet weighs the pull toward the network's own recent average.
	Magnet float64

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

var usualHidden = []int{128, 128}

// The random streams that derive from the seed.
const (
	weightStream = iota + 1
	gameStream
	criticStream
)

// habitual is a rulebook that lists the entries that [Config.Blind] hides.
type habitual interface{ Habits() []int }

// A Trainer learns a network. It is an agents.Learner, and must be closed.
type Trainer struct {
	config      Config
	header      header
	description *engine.Description
	hidden      []bool // by entry, if the network is blind
	scale       scale
	learner     *learner
	at          counters
	workers     []*worker
}

// counters, with the learner, are all that a training remembers.
type counters struct {
	Games, Decisions int64
	Choices          int64 // the decisions of all seats, the rivals' too
}

// NewTrainer checks a config and returns a trainer that has played no game yet.
func NewTrainer(c Config) (*Trainer, error) {
	if c.Decisions > 0 {
		c.Games = math.MaxInt64
	}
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
		if s.Game.Spec.Name != first.Spec.Name {
			return nil, usage.Errorf("one network learns one game, not both %s and %s", first.Spec.Name, s.Game.Spec.Name)
		}
		if c.Reply && len(s.Rivals) == 0 {
			return nil, usage.Errorf("a reply needs a rival")
		}
		games = append(games, s.Game)
	}
	if c.Hidden == nil {
		c.Hidden = usualHidden
	}

	d := book.Description()
	t := &Trainer{config: c, description: d}
	actor, err := c.firstActor(first, d)
	if err != nil {
		return nil, err
	}
	if book, ok := book.(habitual); ok && c.Blind {
		t.hidden = make([]bool, len(d.Entries))
		for _, entry := range book.Habits() {
			t.hidden[entry] = true
			clear(actor.Layers()[0][entry*actor.Sizes[1]:][:actor.Sizes[1]])
		}
	}
	t.header = newHeader(first, d, actor.Sizes)
	t.header.Seed = c.Seed
	_, t.header.Strangers = strangerOutput(d)
	t.header.cover(games)
	var pilot *Network
	if c.From != nil {
		pilot = &Network{t.header, actor}
	}
	if t.scale, err = newScale(c.Settings, pilot); err != nil {
		return nil, err
	}
	if t.header.Stake = t.scale.stake; first.Spec.ScoreIsPayoff {
		t.header.ValueOffset, t.header.ValueUnit = t.scale.offset, t.scale.unit
	}

	pace, err := t.config.fill(t.scale)
	if err != nil {
		return nil, err
	}
	t.learner = newLearner(actor, d, pace, engine.NewRand(engine.Mix(c.Seed, criticStream)))
	for range min(max(c.Workers, 1), mlp.Shards) {
		t.workers = append(t.workers, &worker{Trainer: t, student: t.learner.newStudent(d), tables: make([]*table, len(c.Settings))})
	}
	return t, nil
}

// firstActor returns the weights that training starts from.
func (c *Config) firstActor(g *engine.Game, d *engine.Description) (*mlp.Net, error) {
	hidden := c.Hidden
	if c.From != nil {
		hidden = c.From.header.Sizes[1 : len(c.From.header.Sizes)-1]
	}
	sizes := slices.Concat([]int{len(d.Entries)}, hidden, []int{numOutputs(d)})
	if len(hidden) == 0 || !possible(sizes) || 4*mlp.Count(sizes) > maxFile/2 {
		return nil, usage.Errorf("a network takes 1 to %d hidden layers, each a multiple of %d units, and up to %d MB of weights; layers of %v do not fit",
			maxLayers-1, mlp.Lanes, maxFile/2>>20, sizes)
	}
	if c.From != nil {
		return c.From.carryOver(g, d, sizes)
	}
	return mlp.New(sizes, engine.NewRand(engine.Mix(c.Seed, weightStream))), nil
}

// fill puts in the defaults, and picks the pace. A reply need not be hard to read, so
// it ends colder and has no magnet.
func (c *Config) fill(s scale) (pace, error) {
	p, rate, temperature, magnet, lambda := circling, 0.002, [2]float64{0.008, 0.0025}, 0.01, 0.5
	switch short := s.shortness() > 1; {
	case c.Reply:
		p, rate, temperature, magnet, lambda = settling, 0.003, [2]float64{0.0012, 0.0003}, 0, 0.75
	case short && c.From == nil:
		p, rate = settling, 0.004
	case short:
		p, temperature[0] = settling, 0.005
	case c.From != nil:
		temperature, lambda = [2]float64{0.004, 0.002}, 0.65
	}
	c.Rate, c.Temperature, c.Magnet, c.Lambda = cmp.Or(c.Rate, rate), cmp.Or(c.Temperature, temperature), cmp.Or(c.Magnet, magnet), cmp.Or(c.Lambda, lambda)
	within := func(x, most float64) bool { return x > 0 && x <= most }
	if !within(c.Rate, 0.01) || !within(c.Temperature[0], 1) || !within(c.Temperature[1], 1) || !within(c.Lambda, 1) {
		return p, usage.Errorf("the rate, the temperature and lambda must be above 0, and at most 0.01, 1 and 1")
	}
	if !(c.Magnet >= 0 && c.Magnet <= 1) {
		return p, usage.Errorf("the magnet must be from 0 to 1")
	}
	return p, nil
}

// Played counts the games so far, and the learner's decisions in them.
func (t *Trainer) Played() (games, decisions int64) { return t.at.Games, t.at.Decisions }

// Network returns a copy of what has been learned so far.
func (t *Trainer) Network() *Network {
	n := &Network{t.header, t.learner.average.Clone()}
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
		for _, table := range w.tables {
			if table != nil {
				errs = append(errs, table.close())
			}
		}
	}
	return errors.Join(errs...)
}

// Untrained returns a network that plays a game as fast as a trained one would: the
// nearest shipped one, or else one with random weights.
func Untrained(g *engine.Game) (*Network, error) {
	book, err := observable(g)
	if err != nil {
		return nil, err
	}
	net, err := (&Config{From: Nearest(g), Hidden: usualHidden}).firstActor(g, book.Description())
	if err != nil {
		return nil, err
	}
	return &Network{newHeader(g, book.Description(), net.Sizes), net}, nil
}

// Mix sets with whom the network usually learns, at a table of up to so many seats.
// A network that reads its rivals can be fooled by one who poses, and at two seats it
// beats the scripts without. At a larger table, self-play alone may lose to plain
// honest play.
func (c *Config) Mix(players int) {
	if c.SelfPlay, c.Blind = 0.85, false; players == 2 {
		c.SelfPlay, c.Blind = 1, true
	}
}
