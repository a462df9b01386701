// Package display writes a finding for a terminal, a script or a paper.
package display

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// The formats of --format.
const (
	Table    = "table"
	JSON     = "json"
	CSV      = "csv"
	Markdown = "markdown"
	LaTeX    = "latex"
)

// Formats lists them all.
func Formats() []string { return []string{Table, JSON, CSV, Markdown, LaTeX} }

// Write writes a whole finding in one of the formats. For the short answer,
// give it f.Short().
func Write(w io.Writer, f *results.Finding, format string) error {
	var b bytes.Buffer
	switch format {
	case JSON:
		return writeJSON(w, f)
	case CSV:
		return WriteSheet(w, f.Sheet)
	case Markdown:
		writeMarkdown(&b, f)
	case LaTeX:
		writeLaTeX(&b, f)
	case Table, "":
		writeText(&b, f)
	default:
		return usage.Unknown("format", format, "", Formats())
	}
	_, err := b.WriteTo(w)
	return err
}

// Encoder returns an encoder that writes a value a line, and leaves <, > and &
// as they are.
func Encoder(w io.Writer) *json.Encoder {
	e := json.NewEncoder(w)
	e.SetEscapeHTML(false)
	return e
}

// Marshal is json.Marshal with the settings of Encoder.
func Marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	err := Encoder(&text).Encode(value)
	return text.Bytes(), err
}

// Large is the length past which a result's JSON is not indented. That would
// more than double what only a program will read.
const Large = 8 << 20

// writeJSON joins the finding's data and the keys that all findings share into
// one object. It splices text, because a map would lose the order of the keys.
func writeJSON(w io.Writer, f *results.Finding) error {
	data := &spill{w: w}
	if err := Encoder(data).Encode(f.Data); err != nil {
		return err
	}
	shared, err := Marshal(struct {
		Finding  string   `json:"finding"`
		Partial  bool     `json:"partial"`
		Notes    []string `json:"notes"`
		Warnings []string `json:"warnings"`
		Unfit    []string `json:"unfit,omitempty"`
	}{strings.Join(f.AllSentences(), " "), f.Partial, append([]string{}, f.AllNotes()...), append([]string{}, f.Warnings...), f.Unfit})
	if err != nil {
		return err
	}
	shared[0] = ','
	text := append(bytes.TrimSuffix(data.held, []byte("}\n")), shared...)
	out := bytes.NewBuffer(text)
	if !data.spilled {
		out = new(bytes.Buffer)
		if err := json.Indent(out, text, "", "  "); err != nil {
			return err
		}
	}
	_, err = out.WriteTo(w)
	return err
}

// A spill holds text until it is Large, and then passes on all but its end.
type spill struct {
	w       io.Writer
	held    []byte
	spilled bool
}

func (s *spill) Write(p []byte) (int, error) {
	end := len(p) - len("}\n")
	if len(s.held)+len(p) <= Large || end < 0 {
		s.held = append(s.held, p...)
		return len(p), nil
	}
	_, err := io.Copy(s.w, io.MultiReader(bytes.NewReader(s.held), bytes.NewReader(p[:end])))
	s.held, s.spilled = bytes.Clone(p[end:]), true
	return len(p), err
}

// WriteSheet writes rows of strings, numbers and nils as CSV.
func WriteSheet(w io.Writer, sheet [][]any) error {
	out := csv.NewWriter(w)
	for _, row := range sheet {
		cells := make([]string, len(row))
		for i, value := range row {
			switch value := value.(type) {
			case nil:
			case string:
				cells[i] = sheetText(value)
			case float64:
				cells[i] = strconv.FormatFloat(value, 'f', -1, 64)
			default:
				cells[i] = fmt.Sprint(value)
			}
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

// sheetText puts an apostrophe before text that a spreadsheet would run as a
// formula.
func sheetText(text string) string {
	if trimmed := strings.TrimLeft(text, " \t\r\n"); trimmed != "" && strings.ContainsAny(trimmed[:1], "=+-@") {
		return "'" + text
	}
	return text
}
