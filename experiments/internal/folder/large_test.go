package folder

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

func TestALongGameLeavesTheReportSmall(t *testing.T) {
	s := spec("random")
	s.Players, s.N, s.Rules = 3, 1, engine.Values{"bones": 1000, "reward": "one", "butts": 0}
	f := finish(t, create(t, planned(t, sim.Builtin(), s)), sim.Builtin())
	page := read(t, f.Dir, ReportFile)
	if len(page) > 200_000 || len(read(t, f.Dir, examplesFile)) > 200_000 || !strings.Contains(page, "lines are left out") || !strings.Contains(page, "wins (ending: bones)") {
		t.Errorf("the report has %d bytes", len(page))
	}
}

func TestALargeResultIsStoredOnce(t *testing.T) {
	f := create(t, planned(t, sim.Builtin(), spec("random")))
	data := map[string]any{"cells": []string{strings.Repeat("x", display.Large)}, "games": 7}
	must(t, f.Save(t.Context(), &Outcome{Finding: &results.Finding{Data: data, Verdict: []string{`,"finding":`}}}))
	summary := read(t, f.Dir, summaryFile)
	if !json.Valid([]byte(summary)) || strings.Count(summary, "\n") != 1 || len(read(t, f.Dir, findingFile)) > 1000 {
		t.Fatal("the summary is broken or indented, or the finding repeats it")
	}
	var again bytes.Buffer
	if must(t, display.Write(&again, f.StoredFinding(), display.JSON)); again.String() != summary {
		t.Error("the stored finding gives another summary")
	}
}
