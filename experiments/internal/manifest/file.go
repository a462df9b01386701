package manifest

import (
	"bytes"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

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
	sim.Cell
	Title     string             `json:"title,omitzero"`
	Rules     engine.Values      `json:"rules,omitzero"`
	Entries   []agents.Entry     `json:"entries,omitzero"`
	Endings   []string           `json:"endings,omitzero"`
	Metrics   []results.Metric   `json:"metrics,omitzero"`
	Playtests *results.Playtests `json:"playtests,omitzero"`
}

// Encode returns the text of manifest.json. A run stays in its format, but one of
// format 1 moves to 2 once it has chosen cells or a history.
func (m *Manifest) Encode() (_ []byte, err error) {
	if m.Chosen > 0 || !m.History.isZero() {
		m.Format = max(m.Format, 2)
	}
	if m.Format > 1 {
		if m.Seal, err = m.seal(); err != nil {
			return nil, err
		}
	}
	stored := storedManifest{Manifest: m}
	firstWith := map[int]int{} // by seats, which the metrics depend on
	for i, c := range m.Cells {
		s := storedCell{nil, c, c.Title, c.Rules, c.Entries, c.Endings, c.Metrics, c.Playtests}
		first, ok := firstWith[c.Players]
		if like := &m.Cells[first]; !ok || like.Game != c.Game || like.Bluff != c.Bluff || like.Playtests != nil && c.Playtests == nil {
			firstWith[c.Players] = i
		} else {
			s.Like, s.Bluff = &first, ""
			omit(&s.Title, like.Title)
			omit(&s.Rules, like.Rules)
			omit(&s.Entries, like.Entries)
			omit(&s.Endings, like.Endings)
			omit(&s.Metrics, like.Metrics)
			omit(&s.Playtests, like.Playtests)
		}
		stored.Cells = append(stored.Cells, s)
	}
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	if len(m.Cells) <= 100 {
		out.SetIndent("", "  ")
	}
	err = out.Encode(stored)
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

// Parse reads a manifest that nobody vouches for.
func Parse(text []byte) (*Manifest, error) {
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	var head struct {
		Format  int
		Version json.RawMessage
		Cells   []struct{} // take no memory, however many
	}
	err := json.Unmarshal(text, &head)
	if head.Format > Format {
		return nil, usage.Errorf("it has format %d, from bluffsim %s, and this is %s, which reads up to format %d; install a newer release",
			head.Format, usage.Quote(strings.Trim(string(head.Version), `"`)), version.String(), Format)
	}
	if len(head.Cells) > runner.MaxCells {
		return nil, usage.Errorf("it has %d cells; the limit is %d", len(head.Cells), runner.MaxCells)
	}
	stored := storedManifest{Manifest: new(Manifest)}
	if err == nil {
		err = CheckShape(text)
	}
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	if err != nil {
		return nil, usage.Errorf("it is damaged: %w", usage.JSON(err, text))
	}
	m := stored.Manifest
	m.MoveLists = m.Format >= 3 && !m.Spec.NoMoves
	m.Cells = slices.Grow(m.Cells, len(stored.Cells))
	for i, s := range stored.Cells {
		c := s.Cell
		c.Title, c.Rules, c.Entries, c.Endings, c.Metrics, c.Playtests = s.Title, s.Rules, s.Entries, s.Endings, s.Metrics, s.Playtests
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
			inherit(&c.Playtests, like.Playtests)
		}
		m.Cells = append(m.Cells, c)
	}
	if err := m.validate(); err != nil {
		return nil, usage.Errorf("%w", err)
	}
	return m, nil
}
