package cfr_test

import (
	"bytes"
	"math"
	"math/big"
	"strings"
	"testing"

	"github.com/google/shlex"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/engine/leduc"
)

// An efgNode is read from the file alone.
type efgNode struct {
	seat     int // 0 for chance and at the end
	set      *efgSet
	odds     []float64
	children []*efgNode
	payoff   float64
}

type efgSet struct{ regret, policy, sum []float64 }

func number(text string) float64 {
	r, _ := new(big.Rat).SetString(strings.TrimSuffix(text, ","))
	x, _ := r.Float64()
	return x
}

func readEFG(lines *[]string, sets map[string]*efgSet) *efgNode {
	words, _ := shlex.Split((*lines)[0])
	*lines = (*lines)[1:]
	n, count := new(efgNode), 0
	switch words[0] {
	case "t":
		n.payoff = number(words[5])
	case "c":
		for ; words[5+2*count] != "}"; count++ {
			n.odds = append(n.odds, number(words[6+2*count]))
		}
	case "p":
		key := words[2] + " " + words[3]
		if count = len(words) - 8; sets[key] == nil {
			sets[key] = &efgSet{make([]float64, count), make([]float64, count), make([]float64, count)}
		}
		n.seat, n.set = int(number(words[2])), sets[key]
	}
	for range count {
		n.children = append(n.children, readEFG(lines, sets))
	}
	return n
}

// pass is one of CFR+ for a seat, or with seat 0 only finds seat 1's value.
func (n *efgNode) pass(seat int, own, others, weight float64) (value float64) {
	odds := n.odds
	if n.set != nil {
		odds = n.set.policy
	}
	var values [8]float64
	for i, child := range n.children {
		if n.set != nil && n.seat == seat {
			values[i] = child.pass(seat, own*odds[i], others, weight)
		} else {
			values[i] = child.pass(seat, own, others*odds[i], weight)
		}
		value += odds[i] * values[i]
	}
	for i := 0; n.set != nil && n.seat == seat && i < len(odds); i++ {
		n.set.regret[i] += float64(3-2*seat) * others * (values[i] - value)
		n.set.sum[i] += weight * own * odds[i]
	}
	return value + n.payoff
}

func (s *efgSet) play(weights []float64) {
	total := 0.0
	for i := range weights {
		weights[i] = max(weights[i], 0)
		total += weights[i]
	}
	for i, w := range weights {
		if s.policy[i] = 1 / float64(len(weights)); total > 0 {
			s.policy[i] = w / total
		}
	}
}

func TestTheWrittenTreeSolvesToLeducsValue(t *testing.T) {
	var file bytes.Buffer
	if err := cfr.WriteEFG(t.Context(), &file, agenttest.Setup(t, leduc.Spec, 2, nil)); err != nil {
		t.Fatal(err)
	}
	lines, sets := strings.Split(file.String(), "\n")[3:], map[string]*efgSet{}
	root := readEFG(&lines, sets)
	for i := range 600 {
		for _, s := range sets {
			s.play(s.regret)
		}
		root.pass(1+i%2, 1, 1, float64(i/2+1))
	}
	for _, s := range sets {
		s.play(s.sum)
	}
	if value := root.pass(0, 1, 1, 0); len(sets) != 936 || strings.Count(file.String(), "\nt ") != 5520 || math.Abs(value+0.085606) > 5e-4 {
		t.Errorf("the file has %d information sets and the value %v", len(sets), value)
	}
}

func TestDecisionsAreTheWholeStrategy(t *testing.T) {
	solver, err := cfr.NewSolver(agenttest.Setup(t, leduc.Spec, 2, nil), cfr.Options{})
	if err != nil {
		t.Fatal(err)
	}
	all, err := solver.Decisions(t.Context())
	names, first := map[string]bool{}, 0.0
	for _, d := range all {
		if names[d.Name] = true; !strings.Contains(d.Name, "checks") && !strings.Contains(d.Name, "bets") {
			first += d.PerGame
		}
	}
	if err != nil || len(names) != 936 || math.Abs(first-1) > 1e-9 {
		t.Errorf("%d names, and the first decision comes up %v times a game; %v", len(names), first, err)
	}
}
