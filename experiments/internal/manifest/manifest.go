// Package manifest says what a stored run is: its command, its cells and its
// input files. It reads and writes manifest.json, and tells whether this program
// would play the same games.
//
// A manifest may come from anyone, so it is checked like any input.
package manifest

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Format goes up whenever an earlier release would misread a run folder.
// Format 2 adds the reasons for forfeits, chosen cells and the History.
// Format 3 adds the moves, copies of the input files, and the games' payoffs.
const Format = 3

// A Manifest says what a run is. Only its size, its chosen cells and its
// History ever change.
type Manifest struct {
	Format  int    `json:"format"`
	Version string `json:"version"` // of the program that made the run
	// ID is the same for runs that play the same games. Each part carries it.
	ID string `json:"id"`
	// Check shows whether the specification has been changed since.
	Check string `json:"check"`
	// Seal does the same for what Check leaves out, from format 2 on.
	Seal     string        `json:"seal,omitempty"`
	Revision int           `json:"revision"` // the method's, when the run began
	History  History       `json:"history,omitzero"`
	Shard    runner.Shard  `json:"shard,omitzero"`
	Output   string        `json:"output"` // the --format that the run prints in
	Files    []inputs.File `json:"files,omitempty"`
	runner.Plan
}

// A History is what has happened to a run since it began.
type History struct {
	FirstBudget []string      `json:"first_budget,omitempty"` // the option, before it was changed
	Revision    int           `json:"revision,omitempty"`     // the method's, if the run went on under another
	Warnings    []string      `json:"warnings,omitempty"`     // which every result of the run carries
	Files       []inputs.File `json:"files,omitempty"`        // those that it read or made after its start
}

func (h History) isZero() bool {
	return h.FirstBudget == nil && h.Revision == 0 && h.Warnings == nil && h.Files == nil
}

// Warn adds a warning, and reports whether it is new.
func (h *History) Warn(warning string) bool {
	if slices.Contains(h.Warnings, warning) || len(h.Warnings) >= maxWarnings {
		return false
	}
	h.Warnings = append(h.Warnings, warning)
	return true
}

// New describes a run that is about to start, and has read these files.
func New(method runner.Method, plan *runner.Plan, files []inputs.File) (_ *Manifest, err error) {
	m := &Manifest{Format: Format, Version: version.String(), Revision: method.Revision, Files: files, Plan: *plan}
	if m.Check, m.ID, err = m.sums(); err != nil {
		return nil, err
	}
	// A fresh run works from the plan as a resumed one will find it.
	text, err := m.Encode()
	if err != nil {
		return nil, err
	}
	return Parse(text)
}

// AllFiles lists the run's input files.
func (m *Manifest) AllFiles() []inputs.File { return slices.Concat(m.Files, m.History.Files) }

// Name says which game of the run this is, as replay would ask for it.
func (m *Manifest) Name(cell int, index int64) string {
	name := fmt.Sprint("game ", index)
	if len(m.Cells) > 1 {
		name += fmt.Sprint(" of cell ", cell)
		if setting := results.Setting(m.Cells[cell].Setting); setting != "" {
			name += " (" + setting + ")"
		}
	}
	return name
}

// AddPayoffs tells the cells of formats 1 and 2, which did not store it, whether
// their game is played for a score.
func (m *Manifest) AddPayoffs(games []*engine.Spec) {
	for _, game := range games {
		for i := range m.Cells {
			if c := &m.Cells[i]; m.Format < 3 && c.Game == game.Name && game.ScoreIsPayoff {
				c.ScoreIsPayoff = true
			}
		}
	}
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

// sums works out Check and ID. Check covers all that decides the games, but for
// their number and the revisions, and not how the user happened to type it.
//
// Stored runs must keep their sums. So a new field goes in only where it is set,
// as Options does, and nothing here may ask the catalog.
func (m *Manifest) sums() (check, id string, err error) {
	hash := sha256.New()
	s := &m.Spec
	parts := []any{s.Command, s.Seed, s.Record, s.Forfeit}
	if m.Format >= 3 {
		parts = append(parts, s.NoMoves)
	}
	if options := maps.Clone(s.Options); len(options) > 0 {
		if m.History.FirstBudget != nil {
			options[runner.Budget] = m.History.FirstBudget
		}
		parts = append(parts, options)
	}
	for _, file := range m.Files {
		parts = append(parts, file.Path, file.SHA256)
	}
	out := json.NewEncoder(hash)
	err = out.Encode(parts)
	revisions := []int{m.Revision}
	for i := 0; i < len(m.Planned()) && err == nil; i++ {
		err = out.Encode(m.cellParts(&m.Cells[i]))
		revisions = append(revisions, cellRevisions(&m.Cells[i])...)
	}
	check = digest(hash.Sum(nil))
	return check, digest([]byte(check + fmt.Sprint(revisions))), err
}

// seal works out Seal. It covers the command as it was typed, and all that the
// run has gained since it began.
func (m *Manifest) seal() (string, error) {
	s := &m.Spec
	parts := []any{m.ID, s.Game, s.Players, results.Setting(s.Rules), strings.Join(s.Agents, "\n"), m.History.Revision, strings.Join(m.History.Warnings, "\n")}
	for i := range m.Cells {
		c := &m.Cells[i]
		if parts = append(parts, c.MetricsRevision); i >= len(m.Planned()) {
			parts = append(parts, m.cellParts(c), cellRevisions(c))
		}
	}
	for _, file := range m.History.Files {
		parts = append(parts, file.Path, file.SHA256)
	}
	text, err := json.Marshal(parts)
	return digest(text), err
}

func (m *Manifest) cellParts(c *sim.Cell) []any {
	parts := []any{c.Game, c.Players, results.Setting(c.Rules), c.Seed, c.Agents, c.Endings, c.Bluff != "", results.Setting(c.Setting), c.Role}
	for _, e := range c.Entries {
		parts = append(parts, e.Agent, results.Setting(e.Params), e.Outside)
	}
	for _, metric := range c.Metrics {
		parts = append(parts, metric.Name, metric.Scale, metric.Per)
	}
	if len(c.Faults) > 0 || c.Outcomes {
		parts = append(parts, strings.Join(c.Faults, "\n"), c.Outcomes)
	}
	if m.Format >= 3 {
		parts = append(parts, c.ScoreIsPayoff)
	}
	return parts
}

func cellRevisions(c *sim.Cell) []int {
	all := []int{c.Revision}
	for _, e := range c.Entries {
		all = append(all, e.Revision)
	}
	return all
}
