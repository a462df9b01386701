package experiments

import (
	"context"
	"fmt"

	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// A Verification says whether a stored run's games come out the same again.
type Verification struct {
	results.Outcome
	Same   bool   `json:"same"`
	Digest string `json:"digest"` // of the stored games, as the run's result shows it
	Games  int64  `json:"games"`  // that came out the same, up to the first that did not
	// Difference is the first game that differs, by cell and then by index.
	Difference *Difference `json:"first_difference,omitempty"`
}

// A Difference is a game that did not come out as it is stored.
type Difference struct {
	Cell  int    `json:"cell"`
	Index int64  `json:"index"`
	How   string `json:"how"`
}

// Verify plays the games of a stored run again, and changes nothing. A game that
// differs is a result, not an error. A run with bots needs Options.Bots again.
func Verify(ctx context.Context, dir string, o Options) (*Verification, error) {
	s, folder, err := open(ctx, dir, o)
	if err != nil {
		return nil, asInputError(err)
	}
	verdict, err := folder.Verify(ctx, methods(), runner.Runner{Catalog: s.env.Catalog, Workers: s.env.Workers, Progress: &s.meter})
	if err != nil {
		return nil, asInputError(err)
	}
	v := &Verification{Same: verdict.Difference == nil && verdict.SavedDigest == "", Digest: verdict.Digest, Games: verdict.Games}
	v.Finding = &results.Finding{
		Title:   fmt.Sprintf("A stored %s of %s, played again", folder.Spec.Command, folder.Cells[0].Title),
		Verdict: []string{fmt.Sprintf("The digest is the same, %s: %s came out as stored.", v.Digest, results.Plural(v.Games, "game"))},
		Data:    v,
		Sheet:   [][]any{{"same", "digest", "games", "cell", "index", "how"}, {1, v.Digest, v.Games, nil, nil, nil}},
	}
	if d := verdict.Difference; d != nil {
		v.Difference = &Difference{d.Cell, d.Index, d.How}
		v.Finding.Sheet[1] = []any{0, v.Digest, v.Games, d.Cell, d.Index, d.How}
		v.Finding.Verdict = []string{fmt.Sprintf("The run does not repeat. The first to differ is %s: %s.", folder.Name(d.Game), d.How)}
		v.Finding.Notes = []string{"A game or an agent has changed without a new revision, or a bot draws on chance other than its seed, or ran out of time."}
	} else if !v.Same {
		v.Finding.Sheet[1][0] = 0
		v.Finding.Verdict = []string{fmt.Sprintf("The games repeat, with the digest %s, but summary.json has %s, so it is not their result.", v.Digest, usage.Quote(verdict.SavedDigest))}
		v.Finding.Notes = []string{"To write it again from the games, use: simulate report"}
	}
	if verdict.Unfinished {
		v.Finding.Warnings = []string{"The run is unfinished, so only the games that it holds were played."}
	}
	return v, nil
}
