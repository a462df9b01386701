package runs

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/results"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/run"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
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
	if m.Check, err = m.checksum(); err != nil {
		return nil, err
	}
	m.ID = digest([]byte(m.Check + m.revisions()))
	// A fresh run works from the plan as a resumed one will find it.
	text, err := m.encode()
	if err != nil {
		return nil, err
	}
	return parseManifest(text)
}

func digest(data []byte) string { return fmt.Sprintf("%.8x", sha256.Sum256(data)) }

// checksum covers all that decides the games, but for their number and the
// revisions. It leaves out how the user happened to type it.
func (m *Manifest) checksum() (string, error) {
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
	err := out.Encode(parts)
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
	return digest(hash.Sum(nil)), err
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

// A storedManifest is a manifest as its file has it.
type storedManifest struct {
	*Manifest
	Cells []storedCell `json:"cells"`
}

// A storedCell takes the keys that it leaves out from the earlier cell that it
// is Like, which keeps the manifest of a large sweep small. Its fields hide
// those of the Cell.
type storedCell struct {
	Like *int `json:"like,omitempty"`
	run.Cell
	Title   string           `json:"title,omitzero"`
	Rules   engine.Values    `json:"rules,omitzero"`
	Entries []roster.Entry   `json:"entries,omitzero"`
	Endings []string         `json:"endings,omitzero"`
	Metrics []results.Metric `json:"metrics,omitzero"`
}

func (m *Manifest) encode() ([]byte, error) {
	stored := storedManifest{Manifest: m}
	firstWith := map[int]int{} // by seats, which the metrics depend on
	for i, c := range m.Cells {
		s := storedCell{nil, c, c.Title, c.Rules, c.Entries, c.Endings, c.Metrics}
		first, ok := firstWith[c.Players]
		if like := &m.Cells[first]; !ok || like.Game != c.Game || like.Bluff != c.Bluff {
			firstWith[c.Players] = i
		} else {
			s.Like, s.Bluff = &first, ""
			omit(&s.Title, like.Title)
			omit(&s.Rules, like.Rules)
			omit(&s.Entries, like.Entries)
			omit(&s.Endings, like.Endings)
			omit(&s.Metrics, like.Metrics)
		}
		stored.Cells = append(stored.Cells, s)
	}
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	if len(m.Cells) <= 100 {
		out.SetIndent("", "  ")
	}
	err := out.Encode(stored)
	return text.Bytes(), err
}

func omit[T any](field *T, like T) {
	if reflect.DeepEqual(*field, like) {
		*field = *new(T)
	}
}

func inherit[T any](field *T, like T) {
	if reflect.ValueOf(field).Elem().IsZero() {
		*field = like
	}
}

// parseManifest reads a manifest that nobody vouches for.
func parseManifest(text []byte) (*Manifest, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var head struct {
		Format  int
		Version any
		Cells   []struct{} // take no memory, however many
	}
	err := json.Unmarshal(text, &head)
	if head.Format > Format {
		return nil, usage.Errorf("it has format %d, from bluffsim %s, and this is %s, which reads up to format %d; install a newer release",
			head.Format, usage.Quote(fmt.Sprint(head.Version)), version.String(), Format)
	}
	if len(head.Cells) > run.MaxCells {
		return nil, usage.Errorf("it has %d cells; the limit is %d", len(head.Cells), run.MaxCells)
	}
	stored := storedManifest{Manifest: new(Manifest)}
	if err == nil {
		err = checkShape(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if err != nil {
		return nil, usage.Errorf("it is damaged: %w", err)
	}
	m := stored.Manifest
	m.Cells = slices.Grow(m.Cells, len(stored.Cells))
	for i, s := range stored.Cells {
		c := s.Cell
		c.Title, c.Rules, c.Entries, c.Endings, c.Metrics = s.Title, s.Rules, s.Entries, s.Endings, s.Metrics
		if s.Like != nil {
			if *s.Like < 0 || *s.Like >= i {
				return nil, usage.Errorf("cell %d is like no earlier cell", i)
			}
			like := &m.Cells[*s.Like]
			c.Bluff = like.Bluff
			inherit(&c.Title, like.Title)
			inherit(&c.Rules, like.Rules)
			inherit(&c.Entries, like.Entries)
			inherit(&c.Endings, like.Endings)
			inherit(&c.Metrics, like.Metrics)
		}
		m.Cells = append(m.Cells, c)
	}
	if err := m.validate(); err != nil {
		return nil, usage.Errorf("%w", err)
	}
	return m, nil
}
