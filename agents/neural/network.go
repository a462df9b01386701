// Package neural holds the players that learn: a small network that gives each
// move a chance, its training by self-play, and the networks that are shipped.
//
// A [Trainer] makes a [Network] for any game that is an engine.Observable, and a
// [Player] plays one. [Expert] plays a network as it is, and [Regular] and [Casual]
// with a person's weaknesses. Package expert finds them the right network for the
// rules at hand. docs/learning.md has the method.
package neural

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Network is a trained player of one game. Many goroutines may use it at once.
type Network struct {
	header header
	net    *mlp.Net
}

// A header says what a network is for, and is stored as JSON.
type header struct {
	Format int    `json:"format_version"`
	Game   string `json:"game"`
	// PlayDigest knows a game file by its rules, whatever its name and its words.
	PlayDigest string `json:"play_digest,omitempty"`
	// Description and Names tell which inputs and outputs the weights expect.
	Description int    `json:"description_revision"`
	Names       uint32 `json:"names_crc32"`
	Sizes       []int  `json:"sizes"`
	// The value output is the payoff less ValueOffset, in units of ValueUnit, or of 1.
	ValueOffset float64 `json:"value_offset,omitempty"`
	ValueUnit   float64 `json:"value_unit,omitempty"`
	// Stake is how much rides on a decision, beside 1 in a long game of two seats.
	Stake float64 `json:"stake,omitempty"`
	// NoPlus marks a network from elsewhere, whose logit for a move is its slot's alone.
	NoPlus bool `json:"no_plus,omitempty"`
	// Strangers says that the output after the secrets was trained: see strangerOutput.
	Strangers bool `json:"strangers,omitempty"`

	Players []int `json:"players"`
	// Rules holds, for each rule that ever left its default, the least and the
	// most that it was or, if it is no number, all that it was.
	Rules     map[string][]any `json:"rules,omitempty"`
	Seed      uint64           `json:"seed"`
	Games     int64            `json:"games"`
	Decisions int64            `json:"decisions"`
	// Faults are the ways in which it failed the check that followed its training.
	Faults []string `json:"faults,omitempty"`

	// The names let training go on from the network after its game was edited.
	Entries []string `json:"entries,omitempty"`
	Slots   []string `json:"slots,omitempty"`
	Secrets []string `json:"secrets,omitempty"`
}

func newHeader(g *engine.Game, d *engine.Description, sizes []int) header {
	return header{
		Format: format, Game: g.Spec.Name, PlayDigest: g.Spec.PlayDigest, Description: d.Revision, Names: checksum(d), Sizes: sizes,
		Entries: d.Entries, Slots: d.Slots, Secrets: d.Secrets,
	}
}

// Faults returns a sentence for each way in which the network failed its check.
func (n *Network) Faults() []string { return n.header.Faults }

// WithFaults returns the network with the result of its check.
func (n *Network) WithFaults(faults []string) *Network {
	checked := *n
	checked.header.Faults = faults
	return &checked
}

// Unit returns the payoff that counts as much as a win: 1, unless the game is played
// for its score.
func (n *Network) Unit() float64 { return cmp.Or(n.header.ValueUnit, 1) }

// Stake returns Unit, times how much rides on a decision in the network's game.
func (n *Network) Stake() float64 { return n.Unit() * cmp.Or(n.header.Stake, 1) }

// observable returns a game's description of itself, or says that it has none.
func observable(g *engine.Game) (engine.Observable, error) {
	book, ok := g.Rulebook.(engine.Observable)
	if !ok {
		return nil, usage.Errorf("%s does not describe itself to a learner: its rulebook is no engine.Observable", g.Spec.Name)
	}
	return book, nil
}

// Learnable returns an error that says why, if a network cannot learn a game.
func Learnable(g *engine.Game) error {
	_, err := observable(g)
	return err
}

// The outputs are a logit for each slot, the value, and a logit for each secret.
func valueOutput(d *engine.Description) int { return len(d.Slots) }

func secretOutput(d *engine.Description) int { return len(d.Slots) + 1 }

// strangerOutput comes after those, where the last layer has room for it. It is the
// logit of the share of the rivals that do not play as the network does.
func strangerOutput(d *engine.Description) (at int, ok bool) {
	at = secretOutput(d) + len(d.Secrets)
	return at, at < numOutputs(d)
}

func numOutputs(d *engine.Description) int {
	return (secretOutput(d) + len(d.Secrets) + mlp.Lanes - 1) / mlp.Lanes * mlp.Lanes
}

func checksum(d *engine.Description) uint32 {
	return crc32.ChecksumIEEE(fmt.Append(nil, d.Entries, d.Slots, d.Secrets))
}

// fits returns the game's description of itself, if it is the one that the
// network learned from.
func (n *Network) fits(g *engine.Game) (engine.Observable, error) {
	h := &n.header
	switch file := g.Spec.PlayDigest; {
	case file != "" && h.PlayDigest != "" && file != h.PlayDigest:
		return nil, usage.Advise(usage.Errorf("the network was trained for %s as its rules were then, and those of %s differ",
			usage.Quote(h.Game), g.Spec.Name), "To train on from it", "train")
	case file != h.PlayDigest, file == "" && h.Game != g.Spec.Name:
		return nil, usage.Errorf("the network was trained for %s, not %s", usage.Quote(h.Game), g.Spec.Name)
	}
	book, err := observable(g)
	if err != nil {
		return nil, err
	}
	d := book.Description()
	if h.Description != d.Revision || h.Names != checksum(d) || h.Sizes[0] != len(d.Entries) || h.Sizes[len(h.Sizes)-1] != numOutputs(d) {
		return nil, usage.Errorf("the network was trained on another description of %s (revision %d; this program has %d), so its inputs would mean other things",
			h.Game, h.Description, d.Revision)
	}
	return book, nil
}

// cover notes that the network is trained in a game's setting.
func (h *header) cover(games []*engine.Game) {
	h.Players, h.Rules = nil, map[string][]any{}
	for _, g := range games {
		h.Players = append(h.Players, g.Players)
	}
	h.Players = slices.Compact(slices.Sorted(slices.Values(h.Players)))
	for _, rule := range games[0].Spec.AllRules() {
		var values []any
		for _, g := range games {
			values = append(values, plain(g.Rule(rule.Name)))
		}
		slices.SortFunc(values, compare)
		values = slices.Compact(values)
		if _, number := values[0].(float64); number && len(values) > 2 {
			values = []any{values[0], values[len(values)-1]}
		}
		if len(values) > 1 || values[0] != plain(rule.Default) {
			h.Rules[rule.Name] = values
		}
	}
}

// plain returns a rule's value as JSON would decode it.
func plain(value any) any {
	if n, ok := value.(int); ok {
		return float64(n)
	}
	return value
}

func compare(a, b any) int {
	x, isNumber := a.(float64)
	if y, ok := b.(float64); ok && isNumber {
		return cmp.Compare(x, y)
	}
	return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b))
}

// Warning says how a game lies outside all that the network was trained on, or
// is empty if it does not.
func (n *Network) Warning(g *engine.Game) string {
	var outside []string
	if !slices.Contains(n.header.Players, g.Players) {
		outside = append(outside, fmt.Sprintf("%d players (it knows %s)", g.Players, listed(n.header.Players, ", ")))
	}
	for _, rule := range g.Spec.AllRules() {
		values, value := n.header.Rules[rule.Name], plain(g.Rule(rule.Name))
		if len(values) == 0 {
			values = []any{plain(rule.Default)}
		}
		within, between := slices.Contains(values, value), ", "
		if _, number := value.(float64); number {
			within, between = compare(values[0], value) <= 0 && compare(value, values[len(values)-1]) <= 0, " to "
		}
		if !within {
			outside = append(outside, fmt.Sprintf("%s=%v (it knows %s)", rule.Name, g.Rule(rule.Name), listed(values, between)))
		}
	}
	if outside == nil {
		return ""
	}
	return "An agent's network was not trained for " + strings.Join(outside, " or ") + ", and may play badly here."
}

func listed[T any](values []T, between string) string {
	var words []string
	for _, value := range values {
		words = append(words, fmt.Sprint(value))
	}
	return strings.Join(words, between)
}
