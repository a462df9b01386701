package runs

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/results"
	"github.com/bluffsim/bluffsim/internal/results/chart"
	"github.com/bluffsim/bluffsim/internal/results/display"
	"github.com/bluffsim/bluffsim/internal/results/report"
	"github.com/bluffsim/bluffsim/sim"
)

// Save writes all that follows from the games: the summary, the examples, the
// plots and the report. It needs the lock, and works after ctx has ended. The
// catalog serves only to tell examples that are not stored yet.
func (f *Folder) Save(ctx context.Context, catalog *sim.Catalog, o *Outcome) (err error) {
	if !f.fresh {
		defer f.impossible(&err)
	}
	if o.unread && f.storedFinding() != nil {
		return nil
	}
	examples := f.examples(ctx, catalog, o.picks)
	interrupted := ctx.Err()
	page := report.Page{Finding: o.Finding, Command: f.Spec.Args(), Version: f.Version}
	if f.Shard.Count > 0 {
		page.Command = append(page.Command, "--shard", f.Shard.String())
	}
	var records bytes.Buffer
	for _, e := range examples {
		page.Examples = append(page.Examples, report.Example{Title: e.Title, Lines: e.Story})
		if err := display.Encoder(&records).Encode(e); err != nil {
			return err
		}
	}
	// One file at a time is in memory, because those of a large sweep are large.
	write := func(name string, render func(*bytes.Buffer) error) func() error {
		return func() error {
			var content bytes.Buffer
			if err := render(&content); err != nil {
				return err
			}
			return atomicfile.Write(f.path(name), content.Bytes())
		}
	}
	atomicfile.Sweep(f.Dir)
	steps := []func() error{
		write(summaryFile, func(b *bytes.Buffer) error { return display.Write(b, o.Finding, display.JSON) }),
		write(findingFile, func(b *bytes.Buffer) error { return encodeFinding(b, *o.Finding) }),
		func() error { return atomicfile.Write(f.path(examplesFile), records.Bytes()) },
		write(ReportFile, func(b *bytes.Buffer) error { return report.Write(b, page) }),
		func() error { return os.MkdirAll(f.path(plotsDir), 0o777) },
		func() error { return chart.Save(f.path(plotsDir), o.Finding.Charts) },
	}
	if !o.Unfinished {
		steps = append(steps, func() error { return f.Games.Tidy(context.WithoutCancel(ctx)) })
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return fmt.Errorf("cannot save the result: %w", err)
		}
	}
	if o.Unfinished {
		return nil
	}
	return interrupted // then examples may be missing
}

// The finding is stored for a later release whose method asks for other games,
// and so cannot work it out again.

func encodeFinding(out *bytes.Buffer, finding results.Finding) error {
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
	text, err := readFile(f.path(findingFile))
	if err != nil || checkShape(text) != nil {
		return nil
	}
	var stored struct {
		results.Finding
		Data json.RawMessage
	}
	in := json.NewDecoder(bytes.NewReader(text))
	in.UseNumber() // a seed needs all 64 bits
	if in.Decode(&stored) != nil || !bytes.HasPrefix(stored.Data, []byte("{")) {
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
