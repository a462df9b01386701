package folder

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/parquet"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

func TestManyCellsComeBackFromASmallManifest(t *testing.T) {
	catalog, plan := sim.Builtin(), &runner.Plan{Spec: spec()}
	for i := range 300 {
		s := spec("random", fmt.Sprint("random:noise=0.", i%7))
		s.Players, s.Rules = 2+i%3, engine.Values{"bones": 1 + i%20}
		cell, err := runner.NewCell(catalog, s)
		must(t, err)
		cell.Setting = s.Rules
		plan.Cells = append(plan.Cells, cell)
	}
	m, err := NewManifest(catalog, plain, plan)
	must(t, err)
	got, _ := json.Marshal(m.Plan)
	if want, _ := json.Marshal(plan); string(got) != string(want) {
		t.Error("the plan came back changed")
	}
	if text, _ := m.encode(); len(text) > 700*len(plan.Cells) {
		t.Errorf("%d bytes a cell", len(text)/len(plan.Cells))
	}
}

func TestBadManifests(t *testing.T) {
	good := read(t, fixture, "match", manifestFile)
	long := `{"players": 2, "agents": ["a"], "entries": [{"label": "a"}], "endings": [` + strings.Repeat(`"`+strings.Repeat("x", maxName)+`",`, 9) + `""]}`
	for _, c := range [][3]string{
		{`"format": 1`, `"format": 3, "cells": 5`, `format 3, from bluffsim "v`},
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
		_, err := parseManifest([]byte(strings.ReplaceAll(good, c[0], c[1])))
		refused(t, err, c[2])
	}
	_, err := parseManifest([]byte("\ufeff" + strings.ReplaceAll(good, "\n", "\r\n")))
	must(t, err)
}

// FuzzManifest checks that whatever passes as a cell can be summed up.
func FuzzManifest(f *testing.F) {
	for _, name := range fixtures {
		f.Add([]byte(read(f, fixture, name, manifestFile)))
	}
	f.Add([]byte(read(f, "testdata", "format2", "search", manifestFile)))
	f.Fuzz(func(_ *testing.T, text []byte) {
		_, _ = parseManifest(text)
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
