package cfr

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"

	"github.com/bluffsim/bluffsim/agents/cfr/internal/abstraction"
	"github.com/bluffsim/bluffsim/engine"
)

// WriteEFG writes the tree of a two-seat game that fits, in Gambit's format for
// extensive-form games. Chances are exact fractions.
func WriteEFG(ctx context.Context, to io.Writer, g *engine.Game) error {
	w := &efgWriter{Writer: bufio.NewWriter(to), ctx: ctx, sets: [abstraction.Seats]map[uint64]efgSet{{}, {}}}
	fmt.Fprintf(w, "EFG 2 R %s { \"Seat 1\" \"Seat 2\" }\n\"\"\n\n", efgText(cmp.Or(g.Spec.Title, g.Spec.Name)))
	w.write(root(g))
	return cmp.Or(ctx.Err(), w.Flush())
}

type efgWriter struct {
	*bufio.Writer
	ctx               context.Context
	sets              [abstraction.Seats]map[uint64]efgSet
	chances, outcomes int
}

type efgSet struct {
	number int // from 1, for each seat
	name   string
}

// efgText quotes a text without escapes, which not every reader knows.
func efgText(text string) string {
	return `"` + strings.NewReplacer(`"`, "'", `\`, "/", "\n", " ").Replace(text) + `"`
}

// write writes a position, and then those after it.
func (w *efgWriter) write(p *position) {
	g, seat := p.game, p.state.Turn()
	moves, ways := p.moves()
	switch seat {
	case engine.Nobody:
		w.outcomes++
		fmt.Fprintf(w, "t \"\" %d \"\" { %.0f, %.0f }\n", w.outcomes, abstraction.Payoff(g, p.state, 0), abstraction.Payoff(g, p.state, 1))
		return
	case engine.Chance:
		w.chances++
		fmt.Fprintf(w, `c "" %d "" {`, w.chances)
	default:
		set, known := w.sets[seat][p.key()]
		if !known {
			set = efgSet{len(w.sets[seat]) + 1, efgText(story(g, p.view()))}
			w.sets[seat][p.key()] = set
		}
		fmt.Fprintf(w, `p "" %d %d %s {`, seat+1, set.number, set.name)
	}
	for i, m := range moves {
		if fmt.Fprint(w, " ", efgText(g.Format(m))); seat == engine.Chance {
			fmt.Fprint(w, " ", big.NewRat(int64(ways[i]), int64(p.state.NumMoves())).RatString())
		}
	}
	fmt.Fprintln(w, " } 0")
	for i := 0; i < len(moves) && w.ctx.Err() == nil; i++ {
		w.write(p.after(moves[i]))
	}
}
