package runner

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// Budget names the option in which a search keeps its budget of games. Like Spec.N
// it can be raised later.
const Budget = "budget"

// A Spec is a Config as a run folder stores it. The run's id is a hash of these
// texts, so a stored one is read, and never written anew.
type Spec struct {
	Command string        `json:"command"` // a Method's name
	Game    string        `json:"game"`
	Players int           `json:"players,omitempty"` // 0 leaves it to the method
	Rules   engine.Values `json:"rules,omitempty"`   // only those given
	Agents  []string      `json:"agents,omitempty"`  // as typed
	N       int64         `json:"n,omitempty"`
	Seed    uint64        `json:"seed"`
	Record  bool          `json:"record,omitempty"`
	NoMoves bool          `json:"no_moves,omitempty"`
	Forfeit bool          `json:"forfeit,omitempty"` // an agent's fault ends its game, not the run
	// Bots holds each NAME=COMMAND, to be shown. A stored one is never run.
	Bots []string `json:"bots,omitempty"`
	// Options holds the Config's other options, by name.
	Options map[string][]string `json:"options,omitempty"`
}

func setupOf(config any) *sim.Setup {
	return reflect.ValueOf(config).Elem().FieldByName("Setup").Addr().Interface().(*sim.Setup)
}

// NewSpec returns the stored form of the Config that config points to.
func NewSpec(command string, config any) Spec {
	s := setupOf(config)
	spec := Spec{
		Command: command, Game: cmp.Or(s.Game, sim.DefaultGame), Players: s.Players, Rules: engine.Values{}, Agents: s.Agents,
		Seed: s.SeedValue(), Record: s.Record, NoMoves: s.NoMoves, Forfeit: s.Forfeit, Options: map[string][]string{},
	}
	for name := range s.Rules {
		spec.Rules[name] = s.Rules.Text(name)
	}
	ofSetup := option.Of(s)
	for _, o := range option.Of(config) {
		switch texts := o.Texts(); {
		case len(texts) == 0 || o.Unstored || o.Embedded && ofSetup.Find(o.Name) != nil:
		case o.Name == "n":
			spec.N, _ = usage.Count(texts[0])
		default:
			spec.Options[o.Name] = texts
		}
	}
	return spec
}

// Setup returns what is played, and by whom.
func (s *Spec) Setup() sim.Setup {
	return sim.Setup{Game: s.Game, Players: s.Players, Rules: s.Rules, Agents: s.Agents, Seed: new(s.Seed), Record: s.Record, NoMoves: s.NoMoves, Forfeit: s.Forfeit}
}

// Budget returns the budget of a search, or 0.
func (s *Spec) Budget() int64 {
	games, _ := usage.Count(strings.Join(s.Options[Budget], " "))
	return games
}

// Read is the inverse of NewSpec. It returns the Config's options and, after them,
// any that a later release has stored.
func (s *Spec) Read(config any) (list option.List, err error) {
	*setupOf(config), list = s.Setup(), option.Of(config)
	set := func(name string, texts ...string) {
		if list.Find(name) == nil {
			list = append(list, option.Loose(name))
		}
		err = cmp.Or(err, list.Find(name).Set(texts...))
	}
	if s.N != 0 {
		set("n", fmt.Sprint(s.N))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		set(name, s.Options[name]...)
	}
	if len(s.Bots) > 0 {
		set("bot", s.Bots...)
	}
	return list, err
}

// ConfigOf returns the Config of a plan, which may come from a file.
func ConfigOf[Config any](p *Plan) (config Config, err error) {
	_, err = p.Spec.Read(&config)
	return config, err
}

// Options returns those of a spec, to show them. The zero Method, of a command that
// this program lacks, has them too.
func (m Method) Options(s *Spec) option.List {
	var config any = new(struct{ sim.Setup })
	if m.Config != nil {
		config = reflect.New(m.Config).Interface()
	}
	list, _ := s.Read(config) // a damaged value is refused where it is needed
	return list
}

// Args returns the arguments of the command line that asks for a spec.
func (m Method) Args(s *Spec) []string {
	if s.Command == Match {
		return m.Options(s).Flags()
	}
	return append([]string{s.Command}, m.Options(s).Flags()...)
}
