package manifest

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/parquet"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func TestManyCellsComeBackFromASmallManifest(t *testing.T) {
	catalog, plan := sim.Builtin(), &runner.Plan{Spec: spec()}
	for i := range 300 {
		s := spec("random", fmt.Sprint("random:noise=0.", i%7))
		s.Players, s.Rules = 2+i%3, engine.Values{"bones": 1 + i%20}
		cell, err := runner.NewCell(catalog, s.Setup())
		must(t, err)
		cell.Setting = s.Rules
		plan.Cells = append(plan.Cells, cell)
	}
	m, err := New(runner.Method{}, plan, nil)
	must(t, err)
	got, _ := json.Marshal(m.Plan)
	if want, _ := json.Marshal(plan); string(got) != string(want) {
		t.Error("the plan came back changed")
	}
	if text, _ := m.Encode(); len(text) > 700*len(plan.Cells) {
		t.Errorf("%d bytes a cell", len(text)/len(plan.Cells))
	}
}

func TestBadManifests(t *testing.T) {
	good := read(t, fixtures+"/format1/match/manifest.json")
	long := `{"players": 2, "agents": ["a"], "entries": [{"label": "a"}], "endings": [` + strings.Repeat(`"`+strings.Repeat("x", maxName)+`",`, 9) + `""]}`
	for _, c := range [][3]string{
		{`"format": 1`, `"format": 4, "cells": 5`, `format 4, from bluffsim "v`},
		{`"format": 1`, `"format": 0`, "not the manifest"},
		{`"format": 1,`, `"format": 1`, "damaged"},
		{`"n": 60`, `"n": -1`, "n must be"},
		{`"n": 60`, `"n": 1000000000001`, "n must be"},
		{`"output"`, `"shard": {"index": 3, "count": 2}, "output"`, "no shard 3/2"},
		{`"output": "`, `"output": "x`, "no output format"},
		{`"version": "`, `"version": "\u001b`, "no version"},
		{`"players": 3`, `"players": 9`, "2 to 8 players"},
		{`"entries"`, `"other"`, "an entry for each"},
		{`"endings"`, `"other"`, "1 to 256 endings"},
		{`"per": "`, `"per": "x`, "impossible metric"},
		{`"scale": 1`, `"scale": -1`, "impossible metric"},
		{`"title"`, `"like": 0, "title"`, "like no earlier cell"},
		{`"revision": 1`, `"revision": 2`, "changed or damaged"},
		{`"seed": 1`, `"seed": 2`, "changed or damaged"},
		{`"cells": [`, `"cells": [` + strings.Repeat("{},", runner.MaxCells), "the limit is 5000"},
		{`"cells": [`, `"cells": [` + long + strings.Repeat(`,{"like": 0, "players": 2, "agents": ["a"]}`, 4000) + ",", "past the limit of 32 MiB"},
		{`"metrics": [`, `"metrics": [` + strings.Repeat("{},", maxObjects), "more than the limit"},
	} {
		_, err := Parse([]byte(strings.ReplaceAll(good, c[0], c[1])))
		refused(t, err, c[2])
	}
	_, err := Parse([]byte("\ufeff" + strings.ReplaceAll(good, "\n", "\r\n")))
	must(t, err)
}

// FuzzManifest checks that whatever passes as a cell can be summed up.
func FuzzManifest(f *testing.F) {
	paths, _ := filepath.Glob(fixtures + "/*/*/manifest.json")
	for _, path := range paths {
		f.Add([]byte(read(f, path)))
	}
	f.Fuzz(func(_ *testing.T, text []byte) {
		_, _ = Parse(text)
		// The checksum would stop nearly every change before this.
		var m Manifest
		if json.Unmarshal(text, &m) != nil || len(m.Cells) != 1 || validateCell(&m.Cells[0], new(maxNames)) != nil {
			return
		}
		parquet.New("", m.ID, &m.Plan)
		tally := results.NewTally(&m.Cells[0].Layout)
		tally.Add([]results.Row{{Winners: 1, Metrics: make([]int32, len(m.Cells[0].Metrics))}})
		tally.Summary()
	})
}

func TestUnknownKeysArePassedOver(t *testing.T) {
	_, err := Parse([]byte(strings.ReplaceAll(read(t, fixtures+"/format1/match/manifest.json"), `"seed":`, `"later": [{}], "seed":`)))
	must(t, err)
}

func TestSwappedNamesAreRefused(t *testing.T) {
	s := spec("greedy", "random")
	cell, err := runner.NewCell(sim.Builtin(), s.Setup())
	must(t, err)
	m, err := New(runner.Method{}, &runner.Plan{Spec: s, Cells: []sim.Cell{cell}}, nil)
	must(t, err)
	text, err := m.Encode()
	must(t, err)
	for _, before := range []string{`"label": `, `"agent": `, "\n      ", "\n        "} {
		swap := strings.NewReplacer(before+`"greedy"`, before+`"random"`, before+`"random"`, before+`"greedy"`)
		_, err := Parse([]byte(swap.Replace(string(text))))
		refused(t, err, "after the run was made")
	}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func refused(t *testing.T, err error, words string) {
	t.Helper()
	if !usage.Is(err) || !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want bad input with %q", err, words)
	}
}

func spec(agents ...string) runner.Spec {
	return runner.Spec{Command: runner.Match, Game: "corgi-butt", Agents: agents, N: 200, Seed: 1<<64 - 1}
}

const fixtures = "../folder/testdata"

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}
