package critique

import (
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/agents/guide"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
)

// A ban forbids a verb, a verb with one card, or with neither all bluffs. It gives way
// where a player has nothing else.
type ban struct{ Verb, Card string }

var neverBluff = ban{}

func (b ban) forbids(d engine.Deed) bool {
	if b == neverBluff {
		return d.Bluff
	}
	return d.Verb == b.Verb && (b.Card == "" || d.Card == b.Card)
}

// String returns the moves as they are typed.
func (b ban) String() string {
	switch {
	case b == neverBluff:
		return "bluffing"
	case b.Card != "":
		return `"` + b.Verb + " " + b.Card + `"`
	}
	return `"` + b.Verb + `"`
}

// A bannedBook hides the forbidden options from one seat's network.
type bannedBook struct {
	engine.Rulebook
	ban
	seat        engine.Seat
	players     int
	deed        func(engine.View, engine.Move) engine.Deed
	description engine.Description
	// told, unless it is 0, is the first of the added entries that say whom the ban is on.
	told int
}

func (b *bannedBook) Description() *engine.Description { return &b.description }

func (b *bannedBook) Observe(v engine.View, o *engine.Observation) {
	b.Rulebook.(engine.Observable).Observe(v, o)
	if b.told > 0 {
		o.Set(b.told+(int(b.seat-v.Seat())+b.players)%b.players, 1)
	}
	if v.Seat() != b.seat {
		return
	}
	allowed := 0
	for _, option := range o.Options {
		if !b.forbids(b.deed(v, option.Move)) {
			o.Options[allowed] = option
			allowed++
		}
	}
	if allowed > 0 {
		o.Options = o.Options[:allowed]
	}
}

// secrets is what an engine.Searchable adds, and what training is the quicker for.
type secrets interface {
	ObserveWorld(origin engine.View, world engine.State, since []engine.Event, o *engine.Observation)
	Reveal(s engine.State, seat engine.Seat, buf []engine.Entry) []engine.Entry
}

// on returns, for each seat, the game with the ban on it. If it is public, all are told.
func (b ban) on(g *engine.Game, public bool) (games []*engine.Game, err error) {
	reader, err := guide.NewReader(g)
	if err != nil {
		return nil, err
	}
	description, told := *g.Rulebook.(engine.Observable).Description(), 0
	if public {
		told, description.Entries = len(description.Entries), slices.Clone(description.Entries)
		for place := range g.Players {
			description.Entries = append(description.Entries, fmt.Sprint("banned seat+", place))
		}
	}
	for seat := range engine.Seat(g.Players) {
		banned, book := *g, &bannedBook{g.Rulebook, b, seat, g.Players, reader.Deed, description, told}
		if banned.Rulebook = book; len(description.Secrets) > 0 {
			banned.Rulebook = struct {
				*bannedBook
				secrets
			}{book, g.Rulebook.(secrets)}
		}
		games = append(games, &banned)
	}
	return games, nil
}

// tryBan measures one seat under a ban, as the player stands.
func (e *exam) tryBan(b ban) (trial, error) {
	return e.measure("playing without "+b.String(), e.playing()/4, func() (lineup, error) {
		games, err := b.on(e.game, false)
		return func(turn, _ engine.Seat) maker { return playing(e.network, games[turn]) }, err
	})
}

// learnBan measures it after the whole table has learned to play with the ban. The rivals
// must learn too: against a fixed good player, no one of the moves that it mixes is ever
// missed, and a bluff is only worth something because they have to reckon with it.
func (e *exam) learnBan(b ban) (trial, error) {
	return e.measure("playing, with practice, without "+b.String(), e.playing(), func() (lineup, error) {
		games, err := b.on(e.game, true)
		if err != nil {
			return nil, err
		}
		var config neural.Config
		if config.From, err = e.network.Named(e.game); err != nil {
			return nil, err
		}
		for _, g := range games {
			config.Settings = append(config.Settings, neural.Setting{Game: g})
		}
		n, err := e.train("learning to do without "+b.String(), config, e.tuning())
		return func(turn, _ engine.Seat) maker { return playing(n, games[turn]) }, err
	})
}
