package folder

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Merge copies the games of some shards into a new run in out, as Create makes
// it, and holds its lock. It changes no shard, and leaves nothing if it fails.
// It finishes a merge into out that was killed.
func Merge(ctx context.Context, dirs []string, out string, p Program) (*Folder, error) {
	// The order of the arguments must not decide whose manifest is taken.
	dirs = slices.Compact(slices.Sorted(slices.Values(dirs)))
	first, err := Open(dirs[0], p)
	if err != nil {
		return nil, err
	}
	shards := []runner.Shard{first.Shard}
	for _, dir := range dirs[1:] {
		m, err := readManifest(dir)
		if err != nil {
			return nil, err
		}
		if how := differ(first.Manifest, m); how != "" {
			return nil, usage.Errorf("%q and %q are not shards of one run: %s", dirs[0], dir, how)
		}
		shards = append(shards, m.Shard)
		for _, warning := range m.History.Warnings {
			first.History.Warn(warning)
		}
	}
	method, err := first.Method(p.Methods)
	if err != nil {
		return nil, err
	}
	if method.Rounds {
		return nil, usage.Errorf("%s plays in rounds, so its runs have no shards to merge", method.Name)
	}
	all, err := first.firstRound(method, &first.Plan)
	if err != nil {
		return nil, err
	}
	// No folder is made until all the games are known to be there.
	for _, dir := range dirs {
		if err := first.Games.Include(ctx, filepath.Join(dir, gamesDir)); err != nil {
			return nil, err
		}
	}
	if gaps := first.Games.Lacks(all); len(gaps) > 0 {
		return nil, usage.Errorf("cannot merge, because %s would be missing: %s", results.Plural(runner.Games(gaps), "game"), first.lackingShards(all, dirs, shards))
	}
	first.Shard = runner.Shard{}
	f := unfinishedMerge(out, first.Manifest, dirs, p)
	if f != nil {
		err = f.Acquire(ctx)
	} else if f, err = Create(out, first.Manifest, p); err != nil {
		return nil, err
	}
	if err == nil {
		err = errors.Join(f.Games.Gather(ctx, first.Games), f.gatherFiles(dirs))
	}
	if err != nil {
		if f.Close(); f.fresh {
			f.Discard()
		}
		return nil, err
	}
	f.fresh, f.sources = false, dirs
	f.openFiles()
	return f, nil
}

// unfinishedMerge opens out if it holds what a killed merge of this run leaves,
// and returns nil otherwise.
func unfinishedMerge(out string, whole *manifest.Manifest, shards []string, p Program) *Folder {
	if out == "" {
		return nil
	}
	f, err := Open(out, p)
	if err != nil || f.Shard.Count > 0 || differ(whole, f.Manifest) != "" {
		return nil
	}
	if _, err := os.Lstat(f.path(ReportFile)); err == nil {
		if finding := f.StoredFinding(); finding == nil || !finding.Partial {
			return nil
		}
	}
	own, err := os.Stat(out)
	isOut := func(dir string) bool {
		info, err := os.Stat(dir)
		return err == nil && os.SameFile(own, info)
	}
	if err != nil || slices.ContainsFunc(shards, isOut) {
		return nil
	}
	return f
}

// differ says how two runs differ, other than in their shards, or returns "".
func differ(a, b *manifest.Manifest) string {
	switch {
	case a.Check != b.Check || a.Spec.N != b.Spec.N || !slices.Equal(a.Spec.Bots, b.Spec.Bots):
		x, y := settings(a), settings(b)
		if ours, theirs := without(x, y), without(y, x); ours != theirs {
			return fmt.Sprintf("their specifications differ: %s against %s", ours, theirs)
		}
		if a.Version != b.Version || a.MoveLists != b.MoveLists || a.Cells[0].MetricsRevision != b.Cells[0].MetricsRevision {
			return fmt.Sprintf("different releases made them (bluffsim %s and %s), which play or count differently; play all shards with one", a.Version, b.Version)
		}
		return "their specifications differ in a default, a calibration or the content of a file"
	case a.ID != b.ID:
		return fmt.Sprintf("bluffsim %s and %s made them with different revisions of a game or an agent", a.Version, b.Version)
	}
	return ""
}

// settings returns the run's command and its options, each with its value.
func settings(m *manifest.Manifest) []string {
	settings := []string{m.Spec.Command}
	for _, o := range (runner.Method{}).Options(&m.Spec) {
		for _, text := range o.Texts() {
			settings = append(settings, o.Name+" "+text)
		}
	}
	return settings
}

func without(settings, others []string) string {
	const most = 1000 // keeps the search short
	others = others[:min(len(others), most)]
	left := slices.DeleteFunc(slices.Clone(settings[:min(len(settings), most)]), func(setting string) bool { return slices.Contains(others, setting) })
	if len(left) == 0 {
		return "the default"
	}
	return usage.Quote(strings.Join(left, " "))
}

// lackingShards names the shards that are absent or unfinished.
func (f *Folder) lackingShards(all []runner.Range, dirs []string, shards []runner.Shard) string {
	lacking := func(s runner.Shard) bool { return len(f.Games.Lacks(s.Cut(&f.Plan, all))) > 0 }
	given := map[runner.Shard]bool{}
	var unfinished, absent, reasons []string
	var count int
	for i, s := range shards {
		if !given[s] && lacking(s) {
			unfinished = append(unfinished, fmt.Sprintf("%q", dirs[i]))
			if s.Count > 0 {
				unfinished[len(unfinished)-1] += fmt.Sprintf(" (shard %s)", s)
			}
		}
		given[s], count = true, max(count, s.Count)
	}
	for s := (runner.Shard{Index: 1, Count: count}); s.Index <= count; s.Index++ {
		// Past the few that are named, whether a shard is empty is not worth finding out.
		if !given[s] && (len(absent) > named || s.Index > len(dirs)+1000 || lacking(s)) {
			absent = append(absent, s.String())
		}
	}
	if len(absent) == 1 {
		reasons = append(reasons, "shard "+absent[0]+" is missing")
	} else if len(absent) > 1 {
		reasons = append(reasons, "shards "+few(absent)+" are missing")
	}
	if len(unfinished) > 0 {
		reasons = append(reasons, "first resume "+few(unfinished))
	}
	return strings.Join(reasons, "; ")
}

// named is how many things a message lists.
const named = 50

func few(names []string) string {
	if len(names) > named {
		names = append(names[:named:named], results.Count(int64(len(names)-named))+" more")
	}
	return results.List(names)
}
