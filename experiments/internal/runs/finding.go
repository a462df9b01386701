package runs

import (
	"bytes"
	"encoding/json"
	"io"
	"strings"

	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// The finding is stored for a later release whose method asks for other games,
// and so cannot work it out again.

func encodeFinding(out io.Writer, finding results.Finding) error {
	// JSON has no infinity, which a mark that is open on one side may hold.
	charts := finding.Charts
	finding.Charts = nil
	for _, c := range charts {
		if _, err := json.Marshal(c); err == nil {
			finding.Charts = append(finding.Charts, c)
		}
	}
	return display.Encoder(out).Encode(finding)
}

// storedFinding returns nil if there is none that can be read.
func (f *Folder) storedFinding() *results.Finding {
	text, err := plainfile.Read(f.path(findingFile), maxFile)
	if err != nil || checkShape(text) != nil {
		return nil
	}
	var stored struct {
		results.Finding
		Data json.RawMessage
	}
	in := json.NewDecoder(bytes.NewReader(text))
	in.UseNumber() // a seed needs all 64 bits
	if in.Decode(&stored) != nil || !bytes.HasPrefix(stored.Data, []byte(`{"`)) {
		return nil
	}
	stored.Finding.Data = stored.Data
	for _, row := range stored.Sheet {
		for i, value := range row {
			switch value := value.(type) {
			case json.Number:
				if x, err := value.Float64(); err == nil && strings.ContainsAny(string(value), "eE") {
					row[i] = x // CSV writes no exponents
				}
			case []any, map[string]any:
				return nil
			}
		}
	}
	return &stored.Finding
}

// StoredFinding returns the finding that was last saved, or nil.
func (f *Folder) StoredFinding() *results.Finding { return f.storedFinding() }
