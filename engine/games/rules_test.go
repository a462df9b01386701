package games_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/games"
)

// Each file in testdata holds cases from a game's rulebook, with an empty line
// between them. A case has a name, then its seats and rules, and then any of:
//
//	> moves, with commas between them
//	+ text that the position has, as one seat or the referee is told it
//	- text that it has not
func TestRulebooks(t *testing.T) {
	for _, spec := range games.Specs() {
		for c := range strings.SplitSeq(strings.TrimSpace(read(t, "testdata/"+spec.Name+".txt")), "\n\n") {
			lines := strings.Split(c, "\n")
			t.Run(spec.Name+"/"+lines[0], func(t *testing.T) { runCase(t, spec, strings.Fields(lines[1]), lines[2:]) })
		}
	}
}

func runCase(t *testing.T, spec *engine.Spec, setting, steps []string) {
	rules := engine.Values{}
	for _, rule := range setting[1:] {
		name, value, _ := strings.Cut(rule, "=")
		rules[name] = value
	}
	g, moves := agenttest.Setup(t, spec, int(setting[0][0]-'0'), rules), []string(nil)
	for _, step := range steps {
		kind, text := step[0], step[2:]
		if kind == '>' {
			moves = append(moves, strings.Split(text, ", ")...)
		}
		if told := position(g, agenttest.Play(t, g, moves...)); kind != '>' && strings.Contains(told, text) != (kind == '+') {
			t.Fatalf("%s\n%s", step, told)
		}
	}
}

// position tells a game so far, with each line marked by the seat that sees it.
func position(g *engine.Game, table *engine.Table) string {
	var told strings.Builder
	s, names := table.State(), strings.Fields("A B C D E F G H")
	for seat := range engine.Seat(g.Players) {
		v := table.View(seat)
		for _, sentence := range g.Tell(v.Seen(), names) {
			fmt.Fprintf(&told, "%s hears %s\n", names[seat], sentence)
		}
		for line := range strings.Lines(v.Picture(names)) {
			fmt.Fprintf(&told, "%s sees %s|\n", names[seat], strings.TrimLeft(strings.TrimSpace(line), "> 12345678"))
		}
	}
	switch winners, _ := s.Result(); s.Turn() {
	case engine.Nobody:
		for i := range winners.Len() {
			fmt.Fprintf(&told, "%s wins|\n", names[winners.At(i)])
		}
	case engine.Chance:
		told.WriteString("chance is to move\n")
	default:
		fmt.Fprintf(&told, "%s can %s|\n", names[s.Turn()], strings.Join(legal(g, s), ", "))
	}
	return strings.NewReplacer("A hears \n", "", "B hears \n", "", "C hears \n", "", "D hears \n", "").Replace(told.String())
}
