package neural

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/internal/mlp"
	"github.com/bluffsim/bluffsim/agents/random"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/corgi"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// altered returns a file with a right checksum, of a network that was changed.
func altered(n *Network, change func(*Network)) []byte {
	copied := &Network{n.header, n.net.Clone()}
	copied.header.Sizes = slices.Clone(n.header.Sizes)
	change(copied)
	var data bytes.Buffer
	_, _ = copied.WriteTo(&data)
	return data.Bytes()
}

func TestBadFilesAreRefused(t *testing.T) {
	trainer := trained(t, small(t, random.Spec), 0)
	good, n := file(t, trainer), trainer.Network()
	flipped := slices.Clone(good)
	flipped[len(good)/2] ^= 1
	g := agenttest.Setup(t, corgi.Spec, 2, nil)
	for _, c := range []struct {
		data []byte
		want string
	}{
		{nil, "not a network"},
		{good[:len(networkKind)], "cut short"},
		{good[:len(good)-1], "cut short"},
		{flipped, "damaged"},
		{altered(n, func(n *Network) { n.header.Format++ }), "newer release"},
		{altered(n, func(n *Network) { n.header.Sizes[1] = 1 << 62 }), "sizes"},
		{altered(n, func(n *Network) { n.header.Sizes = nil }), "sizes"},
		{altered(n, func(n *Network) { n.net.Weights[5] = float32(math.NaN()) }), "not a number"},
		{altered(n, func(n *Network) { n.header.Rules = map[string][]any{"bones": {[]int{1}}} }), "neither a number nor a word"},
		{altered(n, func(n *Network) { n.header.Names++ }), "another description"},
		{altered(n, func(n *Network) { n.header.Game = "skull" }), `trained for "skull"`},
	} {
		path := filepath.Join(t.TempDir(), "bad.net")
		if err := os.WriteFile(path, c.data, 0o666); err != nil {
			t.Fatal(err)
		}
		n, err := Load(path)
		if err == nil {
			_, err = n.NewPlayer(g)
		}
		if !usage.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
	if _, err := read(bytes.NewReader(good), maxFile+1<<20); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("an oversized file gives %v", err)
	}
}

func TestWarningNamesWhatIsNew(t *testing.T) {
	n, err := Parse(file(t, trained(t, small(t, random.Spec), 0))) // 2 seats with 2 bones, and 4 with 4
	if err != nil {
		t.Fatal(err)
	}
	if w := n.Warning(agenttest.Setup(t, corgi.Spec, 4, engine.Values{"bones": 3})); w != "" {
		t.Error(w)
	}
	const want = "3 players (it knows 2, 4) or bones=15 (it knows 2 to 4) or raising=shuffled (it knows reopen)"
	if w := n.Warning(agenttest.Setup(t, corgi.Spec, 3, engine.Values{"raising": "shuffled"})); !strings.Contains(w, want) {
		t.Error(w)
	}
}

// FuzzParse gives each input a right checksum, so that it reaches the header and the weights.
func FuzzParse(f *testing.F) {
	g := agenttest.Setup(f, kuhn.Spec, 2, nil)
	book, _ := observable(g)
	d := book.Description()
	sizes := []int{len(d.Entries), numOutputs(d)}
	n := &Network{header{Format: 1, Game: "kuhn", Description: d.Revision, Names: checksum(d), Sizes: sizes, Rules: map[string][]any{"a": {1, "b"}}}, mlp.New(sizes, engine.NewRand(1))}
	head, _, _ := bytes.Cut(altered(n, func(*Network) {})[len(networkKind):], []byte("\n"))
	f.Add(head, float32(1), uint16(len(n.net.Weights)))
	f.Fuzz(func(t *testing.T, head []byte, weight float32, weights uint16) {
		var data bytes.Buffer
		if _, err := encode(&data, networkKind, json.RawMessage(head), slices.Repeat([]float32{weight}, int(weights))); err != nil {
			return
		}
		n, err := Parse(data.Bytes())
		if err != nil {
			return
		}
		n.Warning(g)
		if player, err := n.NewPlayer(g); err == nil {
			agenttest.WinRate(t, g, player, player, 2) // which fails on an illegal move
		}
	})
}

// edited is a game whose description has gained an input and a slot, each at its front.
type edited struct {
	engine.Rulebook
	book engine.Observable
}

func (e edited) Description() *engine.Description {
	d := *e.book.Description()
	d.Entries, d.Slots = append([]string{"new"}, d.Entries...), append([]string{"new"}, d.Slots...)
	return &d
}

func (e edited) Observe(v engine.View, o *engine.Observation) {
	e.book.Observe(v, o)
	for i := range o.Entries {
		o.Entries[i].Index++
	}
	for i := range o.Options {
		o.Options[i].Slot++
	}
	o.Set(0, 1)
}

func TestAnEditedGameFileIsOnlyAStart(t *testing.T) {
	asFile := func(name, digest string) *engine.Game {
		g, spec := agenttest.Setup(t, corgi.Spec, 2, engine.Values{"bones": 2}), *corgi.Spec
		spec.Name, spec.PlayDigest, g.Spec = name, digest, &spec
		return g
	}
	before, renamed, after := asFile("a.star", "1"), asFile("b.star", "1"), asFile("a.star", "2")
	after.Rulebook = edited{after.Rulebook, after.Rulebook.(engine.Observable)}
	n := trained(t, Config{Settings: []Setting{{Game: before}}, Games: 40, Hidden: []int{64}}, 40).Network()
	if _, err := n.NewPlayer(after); err == nil || !strings.Contains(err.Error(), "as its rules were then") {
		t.Errorf("an edited game gives %v", err)
	}
	old, err := n.NewPlayer(renamed)
	if err != nil {
		t.Fatal(err)
	}
	carried, err := trained(t, Config{Settings: []Setting{{Game: after}}, Games: 1, From: n}, 0).Network().NewPlayer(after)
	if err != nil {
		t.Fatal(err)
	}
	v := agenttest.Play(t, before, "place face", "place butt").View(0)
	if got, want := carried.Odds(v, nil), old.Odds(v, nil); !slices.Equal(got, want) || carried.Explain().Value != old.Explain().Value {
		t.Errorf("training starts from the odds %v, want %v", got, want)
	}
}
