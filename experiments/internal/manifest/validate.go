package manifest

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

// Limits on what a run folder may hold.
const (
	MaxJSON     = 64 << 20  // each JSON file
	maxObjects  = 1_000_000 // in each JSON file
	maxMetrics  = 200       // in a run
	maxEndings  = 256       // in a cell
	MaxParams   = 200       // rules of a cell, or parameters of an agent
	maxWarnings = 100       // in a run's history
	maxFiles    = 10_000    // that a run reads
	maxName     = 4096      // bytes in a name, label or value
	maxNames    = 32 << 20  // bytes in those of all cells
)

// CheckShape refuses JSON that would take far more memory than its length.
func CheckShape(text []byte) error {
	if bytes.Count(text, []byte("{"))+bytes.Count(text, []byte("null")) > maxObjects || bytes.Count(text, []byte(",")) > 10*maxObjects {
		return fmt.Errorf("it holds more than the limit of %s objects or %s values", results.Count(maxObjects), results.Count(10*maxObjects))
	}
	return nil
}

// validate checks all that summing up relies on.
func (m *Manifest) validate() error {
	switch shard := m.Shard; {
	case m.Format < 1 || m.ID == "":
		return errors.New("it is not the manifest of a run")
	case m.Spec.N < 0 || m.Spec.N > runner.MaxGames:
		return fmt.Errorf("n must be from 0 to %s", results.Count(runner.MaxGames))
	case shard != runner.Shard{} && (shard.Index < 1 || shard.Index > shard.Count || shard.Count > runner.MaxShards):
		return fmt.Errorf("there can be no shard %s", shard)
	case m.Chosen < 0 || len(m.Cells) <= m.Chosen:
		return errors.New("it has no cells")
	case len(m.History.Warnings) > maxWarnings:
		return fmt.Errorf("it has more than the limit of %d warnings", maxWarnings)
	case len(m.Files)+len(m.History.Files) > maxFiles:
		return fmt.Errorf("it has more than the limit of %s files", results.Count(maxFiles))
	case m.Output != "" && !slices.Contains(display.Formats(), m.Output):
		return fmt.Errorf("there is no output format %s", usage.Quote(m.Output))
	case len(m.Version) > 100 || m.Version != display.Printable(m.Version):
		return fmt.Errorf("%s is no version", usage.Quote(m.Version))
	}
	metrics := map[string]bool{}
	room := maxNames
	for i := range m.Cells {
		if err := validateCell(&m.Cells[i], &room); err != nil {
			return fmt.Errorf("cell %d %w", i, err)
		}
		for _, metric := range m.Cells[i].Metrics {
			metrics[metric.Name] = true
		}
		if len(metrics) > maxMetrics {
			return fmt.Errorf("it has more than the limit of %d metrics", maxMetrics)
		}
	}
	check, id, err := m.sums()
	seal, sealing := m.seal()
	sealed := sealing == nil && seal == m.Seal || m.Format == 1 && m.Seal == "" && m.Chosen == 0 && m.History.isZero()
	if err != nil || check != m.Check || id != m.ID || !sealed {
		return errors.New("it was changed or damaged after the run was made, so it no longer describes the stored games")
	}
	return nil
}

// validateCell takes the cell's names and values out of room, because a short
// file can give the same long ones to every cell.
func validateCell(c *sim.Cell, room *int) error {
	switch {
	case c.Players < 2 || c.Players > engine.MaxSeats:
		return fmt.Errorf("must have 2 to %d players", engine.MaxSeats)
	case len(c.Agents) == 0 || len(c.Agents) > c.Players || len(c.Entries) != len(c.Agents):
		return errors.New("must have from one agent to one a seat, and an entry for each")
	case len(c.Endings) == 0 || len(c.Endings) > maxEndings:
		return fmt.Errorf("must have 1 to %d endings", maxEndings)
	case len(c.Metrics) > maxMetrics:
		return fmt.Errorf("has more than the limit of %d metrics", maxMetrics)
	}
	names := slices.Concat(c.Agents, c.Endings, []string{c.Game, c.Title, c.Role})
	for i, metric := range c.Metrics {
		names = append(names, metric.Name)
		if metric.Name == "" || c.Metric(metric.Name) != i || metric.Per != "" && c.Metric(metric.Per) < 0 ||
			metric.Scale <= 0 || metric.Scale > 1e9 || len(metric.ScaleCI) != 0 && len(metric.ScaleCI) != 2 {
			return fmt.Errorf("has the impossible metric %s", usage.Quote(metric.Name))
		}
	}
	settings := []engine.Values{c.Rules, c.Setting}
	for i, e := range c.Entries {
		if e.Label != c.Agents[i] {
			return fmt.Errorf("was changed after the run was made: its agent %d has both the labels %s and %s", i+1, usage.Quote(c.Agents[i]), usage.Quote(e.Label))
		}
		names, settings = append(names, e.Agent, e.Label), append(settings, e.Params)
	}
	for _, values := range settings {
		if len(values) > MaxParams {
			return fmt.Errorf("has more than the limit of %d rules or parameters", MaxParams)
		}
		for name := range values {
			names = append(names, name, values.Text(name))
		}
	}
	for _, name := range names {
		if len(name) > maxName {
			return fmt.Errorf("has a name or value longer than the limit of %d bytes", maxName)
		}
		if *room -= len(name) + len(`"",`); *room < 0 {
			return fmt.Errorf("takes the names and values of all cells past the limit of %d MiB", maxNames>>20)
		}
	}
	return nil
}
