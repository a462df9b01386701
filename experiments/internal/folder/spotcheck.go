package folder

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/experiments/internal/replay"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/fault"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Nothing in a folder can tell that a bot's script was edited, or an agent's
// code changed without a new revision. So before a run gains games, a few of
// the stored ones are played again.
const (
	spotGames = 24              // for each agent
	spotTime  = 3 * time.Second // after which one game for each bot is enough
)

// spotCheck refuses to go on with agents that play other games than the stored
// ones. If they never play the same game twice, there is no telling, and the
// result carries a warning from then on.
func (f *Folder) spotCheck(ctx context.Context) error {
	deadline := time.Now().Add(spotTime)
	tried := map[string]int{} // games, by agent
	for _, r := range f.Games.Stored() {
		wanted := 0
		for _, e := range f.Cells[r.Cell].Entries {
			if time.Now().Before(deadline) || e.Outside && tried[e.Agent] == 0 {
				wanted = max(wanted, spotGames-tried[e.Agent])
			}
		}
		r.To = min(r.To, r.From+int64(wanted))
		stored, err := f.read(ctx, r)
		if err != nil {
			return err
		}
		stored = slices.DeleteFunc(stored, f.mayHaveTimedOut)
		first, err := f.hashes(ctx, stored, deadline)
		if ctx.Err() != nil {
			return ctx.Err()
		} else if err != nil {
			// The run itself will meet the failure, unless only a cluster's nodes can run the agent.
			f.Say("Warning: it is unchecked whether the agents play as they did, because %v.", err)
			return nil
		}
		for i, hash := range first {
			if hash != stored[i].Hash {
				return f.agentsChanged(ctx, stored[i], stored[:len(first)], first)
			}
		}
		for _, e := range f.Cells[r.Cell].Entries {
			tried[e.Agent] += len(first)
		}
	}
	return nil
}

// mayHaveTimedOut reports whether a game may owe a forfeit to a slow machine,
// and so need not repeat. Format 1 keeps no reasons.
func (f *Folder) mayHaveTimedOut(g replay.Game) bool {
	for i := range g.Forfeits.Len() {
		if reason := f.Cells[g.Cell].Fault(&g.Row, g.Forfeits.At(i)); reason == "" || reason == fault.TimedOut {
			return true
		}
	}
	return false
}

func (f *Folder) botsIn(cell int) (names []string) {
	for _, e := range f.Cells[cell].Entries {
		if e.Outside && !slices.Contains(names, e.Agent) {
			names = append(names, e.Agent)
		}
	}
	return names
}

// hashes plays some games of one cell again, as many as there is time for.
func (f *Folder) hashes(ctx context.Context, games []replay.Game, deadline time.Time) (hashes []uint64, err error) {
	if len(games) == 0 {
		return nil, nil
	}
	if len(f.botsIn(games[0].Cell)) == 0 { // a slow search is not worth the wait
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, deadline)
		defer cancel()
	}
	r := f.Replayer()
	defer func() { err = errors.Join(err, r.Close()) }()
	for _, g := range games {
		hash, err := r.Play(ctx, g)
		if ctx.Err() != nil {
			break
		} else if err != nil {
			return nil, err
		}
		if hashes = append(hashes, hash); time.Now().After(deadline) {
			break
		}
	}
	return hashes, nil
}

// agentsChanged deals with a game that came out differently among these.
func (f *Folder) agentsChanged(ctx context.Context, g replay.Game, among []replay.Game, first []uint64) error {
	who := f.whoChanged(ctx, g)
	if !f.AllowChange {
		second, err := f.hashes(ctx, among, time.Now().Add(time.Hour))
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil && slices.Equal(first, second) {
			return usage.Errorf("%s has changed since the run began: %s comes out differently now, so the result would pool two players under one name.\n%s\n"+
				"Put back the old one, or start another run. To go on all the same, with a warning in the result, add {allow-change}", who, f.Name(g.Cell, g.Index), f.WithoutAgents())
		}
	}
	warning := fmt.Sprintf("When the run was resumed after %s, %s did not repeat its stored games. If it was changed, this result pools two players under one name.",
		results.Plural(runner.Games(f.Games.Stored()), "game"), who)
	f.changed = f.History.Warn(warning) || f.changed
	return nil
}

// whoChanged names the agent for which a game comes out differently, as far as
// the stored moves tell.
func (f *Folder) whoChanged(ctx context.Context, g replay.Game) string {
	r := f.Replayer()
	defer func() { _ = r.Close() }() // the game was played for the name alone
	if _, err := r.Play(ctx, g); err == nil {
		label := r.Changed(g)
		for _, e := range f.Cells[g.Cell].Entries {
			if e.Label == label && e.Outside {
				return "the bot " + e.Agent
			} else if e.Label == label {
				return "the agent " + e.Agent
			}
		}
	}
	if bots := f.botsIn(g.Cell); len(bots) > 0 {
		return "the bot " + strings.Join(bots, " or ")
	}
	return "an agent"
}
