package policyfile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

func contents(t *testing.T, dir string) (all []string) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(dir, "*.net"))
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		all = append(all, string(data))
	}
	return slices.Sorted(slices.Values(all))
}

func TestOneOfManyWritersSucceedsAndNothingIsLost(t *testing.T) {
	for _, inPlace := range []bool{false, true} {
		dir := t.TempDir()
		path, want := filepath.Join(dir, "u.net"), []string{"a", "b", "c", "d"}
		if inPlace {
			if err := os.WriteFile(path, []byte("old"), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		targets, errs := make([]*Target, len(want)), make([]error, len(want))
		for i := range targets {
			if targets[i], errs[i] = Claim(path, path, path); errs[i] != nil {
				t.Fatal(errs[i])
			}
			targets[i].KeepEarlier = true
		}
		var wg sync.WaitGroup
		for i, target := range targets {
			wg.Go(func() { errs[i] = target.Save(strings.NewReader(want[i])) })
		}
		wg.Wait()
		winner := slices.Index(errs, nil)
		if saved, _ := os.ReadFile(path); winner < 0 || slices.Contains(errs[winner+1:], nil) || string(saved) != want[winner] {
			t.Errorf("the file holds %q, and the writers were told %v", saved, errs)
		}
		if inPlace {
			want = append(want, "old")
		}
		if got := contents(t, dir); !slices.Equal(got, want) {
			t.Errorf("the folder holds %q, want %q", got, want)
		}
	}
}

func TestResumedWorkMayFindItselfSaved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "u.net")
	if err := os.WriteFile(path, []byte("done"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := Reclaim(path, "").Save(strings.NewReader("done")); err != nil {
		t.Error(err)
	}
	if err := Reclaim(path, "").Save(strings.NewReader("other")); err == nil {
		t.Error("another's file was replaced")
	}
}
