package runs

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/bluffsim/bluffsim/experiments/internal/run"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// Format goes up whenever an earlier release would misread a run folder.
const Format = 1

// A Manifest says what a run is. Only Spec.N ever changes.
type Manifest struct {
	Format  int    `json:"format"`
	Version string `json:"version"` // of the program that made the run
	// ID is the same for runs that play the same games. Each part carries it.
	ID string `json:"id"`
	// Check shows whether the specification has been changed since.
	Check    string    `json:"check"`
	Revision int       `json:"revision"` // the method's
	Shard    run.Shard `json:"shard,omitzero"`
	Output   string    `json:"output"` // the --format that the run prints in
	Files    []File    `json:"files,omitempty"`
	run.Plan
}

// NewManifest describes a run that is about to start.
func NewManifest(catalog *sim.Catalog, method run.Method, plan *run.Plan) (*Manifest, error) {
	files, err := hashFiles(catalog, plan)
	if err != nil {
		return nil, err
	}
	m := &Manifest{Format: Format, Version: version.String(), Revision: method.Revision, Files: files, Plan: *plan}
	if m.Check, m.ID, err = m.sums(); err != nil {
		return nil, err
	}
	// A fresh run works from the plan as a resumed one will find it.
	text, err := m.encode()
	if err != nil {
		return nil, err
	}
	return parseManifest(text)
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
	if len(s.Options) > 0 {
		parts = append(parts, s.Options)
	}
	for _, file := range m.Files {
		parts = append(parts, file.Path, file.SHA256)
	}
	out := json.NewEncoder(hash)
	err = out.Encode(parts)
	for i := 0; i < len(m.Cells) && err == nil; i++ {
		c := &m.Cells[i]
		parts = append(parts[:0], c.Game, c.Players, results.Setting(c.Rules), c.Seed, c.Agents, c.Endings, c.Bluff != "", results.Setting(c.Setting), c.Role)
		for _, e := range c.Entries {
			parts = append(parts, e.Agent, results.Setting(e.Params), e.Outside)
		}
		for _, metric := range c.Metrics {
			parts = append(parts, metric.Name, metric.Scale, metric.Per)
		}
		err = out.Encode(parts)
	}
	check = digest(hash.Sum(nil))
	return check, digest([]byte(check + m.revisions())), err
}

func (m *Manifest) revisions() string {
	all := []int{m.Revision}
	for i := range m.Cells {
		all = append(all, m.Cells[i].Revision)
		for _, e := range m.Cells[i].Entries {
			all = append(all, e.Revision)
		}
	}
	return fmt.Sprint(all)
}
