package guide

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A file is this line, and then JSON.
const (
	firstLine = "bluffsim guide"
	format    = 1
	maxFile   = 1 << 20
)

// ErrNotGuide says that a file is of another kind.
var ErrNotGuide = errors.New("the file is no guide")

type stored struct {
	Format int `json:"format_version"`
	*Guide
}

func titleOf(g *engine.Game) string { return cmp.Or(g.Spec.Title, g.Spec.Name) }

// Bytes returns the guide's file.
func (g *Guide) Bytes() []byte {
	text, _ := json.MarshalIndent(stored{format, g}, "", "  ") // texts and numbers cannot fail
	return slices.Concat([]byte(firstLine+"\n"), text, []byte("\n"))
}

// Load reads a guide's file.
func Load(path string) (*Guide, error) {
	file, _, err := plainfile.Open(path, 1<<62)
	if err != nil {
		return nil, ErrNotGuide // whoever tries it next as another kind says why
	}
	defer func() { _ = file.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(file, maxFile))
	if err != nil {
		return nil, err
	}
	text, ok := bytes.CutPrefix(bytes.TrimPrefix(text, []byte("\ufeff")), []byte(firstLine))
	if !ok {
		return nil, ErrNotGuide
	}
	s := stored{Guide: new(Guide)}
	switch err := json.Unmarshal(text, &s); {
	case s.Format > format:
		return nil, usage.Errorf("the guide %s has format %d, and this release reads up to %d; install a newer release", path, s.Format, format)
	case err != nil:
		return nil, usage.Errorf("the guide %s is damaged: %w", path, usage.JSON(err, text))
	}
	for i, r := range s.Rules {
		if r.Verb == "" || r.Sixths < 1 || r.Sixths > always || !slices.Contains([]string{"", honestly, bluffing}, r.Only) {
			return nil, usage.Errorf("rule %d of the guide %s needs a verb, and sixths from 1 to 6; its \"only\" may be %q or %q", i+1, path, honestly, bluffing)
		}
	}
	return s.Guide, nil
}
