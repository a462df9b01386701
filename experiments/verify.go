package experiments

import (
	"context"
	"fmt"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/verify"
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
	// Agent is the label of the agent that moved differently or failed, if that is known.
	Agent string `json:"agent,omitempty"`
}

// Verify plays the games of a stored run again, and changes nothing. A game that
// differs is a result, not an error. A run with bots needs Options.Bots again.
func Verify(ctx context.Context, dir string, o Options) (*Verification, error) {
	in, f, err := open(ctx, dir, o)
	if err != nil {
		return nil, asInputError(err)
	}
	defer in.close()
	verdict, err := verify.Run(ctx, f, in.env.Workers, &in.meter)
	if err != nil {
		return nil, asInputError(err)
	}
	numbers := Verification{Same: verdict.Difference == nil && verdict.SavedDigest == "", Digest: verdict.Digest, Games: verdict.Games}
	if d := verdict.Difference; d != nil {
		numbers.Difference = &Difference{d.Cell, d.Index, d.How, d.Agent}
	}
	v := numbers
	v.Finding = verifyFinding(f.Manifest, &numbers, verdict)
	return &v, nil
}

func verifyFinding(run *manifest.Manifest, v *Verification, verdict *verify.Verdict) *results.Finding {
	f := &results.Finding{Title: fmt.Sprintf("A stored %s of %s, played again", run.Spec.Command, run.Cells[0].Title), Data: v}
	row := []any{0, v.Digest, v.Games, nil, nil, nil}
	switch d := v.Difference; {
	case v.Same:
		row[0] = 1
		f.Verdict = []string{fmt.Sprintf("The digest is the same, %s: %s came out as stored.", v.Digest, results.Plural(v.Games, "game"))}
	case d == nil:
		f.Verdict = []string{fmt.Sprintf("The games repeat, with the digest %s, but summary.json has %s, so it is not their result.", v.Digest, usage.Quote(verdict.SavedDigest))}
		f.Steps = []results.Step{{Purpose: "To write it again from the games", Command: "report"}}
	default:
		row = []any{0, v.Digest, v.Games, d.Cell, d.Index, d.How}
		f.Verdict = []string{fmt.Sprintf("The run does not repeat. The first to differ is %s: %s.", run.Name(d.Cell, d.Index), d.How), cause(run, d), run.WithoutAgents()}
	}
	f.Sheet = [][]any{{"same", "digest", "games", "cell", "index", "how"}, row}
	if verdict.Unfinished {
		f.Warnings = []string{"The run is unfinished, so only the games that it holds were played."}
	}
	return f
}

// cause says why a game differs, as far as that is known.
func cause(run *manifest.Manifest, d *Difference) string {
	for _, e := range run.Cells[d.Cell].Entries {
		if e.Label == d.Agent && e.Outside {
			return fmt.Sprintf("The bot %s has changed since the run, draws on chance other than its seed, or ran out of time.", e.Agent)
		} else if e.Label == d.Agent {
			return fmt.Sprintf("The agent %s has changed since the run, or draws on chance of its own.", e.Agent)
		}
	}
	return "The game or an agent has changed since the run."
}
