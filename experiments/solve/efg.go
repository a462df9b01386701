package solve

import (
	"context"
	"errors"
	"io"
	"os"

	"github.com/bluffsim/bluffsim/agents/cfr"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// writeEFG writes the game's tree to a file, unless path is empty. It replaces only
// an earlier tree.
func (j *job) writeEFG(ctx context.Context, path string) error {
	if path == "" {
		return nil
	}
	if j.solver.Tree == nil {
		return usage.At("efg", "", usage.Errorf("the tree of %s is too large to write; try smaller rules", j.trainer.Game.Spec.Name))
	}
	if file, err := os.Open(path); err == nil {
		start, err := io.ReadAll(io.LimitReader(file, 4))
		if errors.Join(err, file.Close()) != nil || len(start) > 0 && string(start) != "EFG " {
			return usage.At("efg", "", usage.Errorf("%s is there already, and holds no game tree; choose another name", usage.Quote(path)))
		}
	}
	return usage.At("efg", "", atomicfile.Render(path, func(w io.Writer) error { return cfr.WriteEFG(ctx, w, j.trainer.Game) }))
}
