package folder

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/results/report"
)

// Save writes all that follows from the games: the summary, the examples, the
// plots and the report. It needs the lock, and works after ctx has ended.
func (f *Folder) Save(ctx context.Context, o *Outcome) (err error) {
	if !f.fresh {
		defer f.recoverDamage(&err)
	}
	defer f.SpareMemory()()
	// A result never replaces one of more games, but for that of a search which
	// was extended, and has finished by a shorter path.
	if saved := f.savedGames(); o.Games < saved && (o.Unfinished || !f.savedIsPartial()) {
		f.Say("The saved result of %s is kept.", results.Plural(saved, "game"))
		return nil
	}
	examples := f.examples(ctx, o.picks)
	interrupted := ctx.Err()
	page := report.Page{Finding: o.Finding, Command: f.Methods[f.Spec.Command].Args(f.Repeatable(f.Catalog, f.Methods)), Version: f.Version}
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
	write := func(name string, render func(io.Writer) error) func() error {
		return func() error {
			f.FreeMemory()
			return atomicfile.Render(f.path(name), render)
		}
	}
	atomicfile.Sweep(f.Dir)
	steps := []func() error{
		write(summaryFile, func(w io.Writer) error { return display.Write(w, o.Finding, display.JSON) }),
		func() error {
			f.FreeMemory()
			return f.writeFinding(*o.Finding, o.Games)
		},
		func() error { return atomicfile.Write(f.path(examplesFile), records.Bytes()) },
		func() error { return os.MkdirAll(f.path(plotsDir), 0o777) },
		func() error { return chart.Save(f.path(plotsDir), o.Finding.Charts) },
	}
	if !o.Unfinished {
		steps = append(steps, func() error { return f.Games.Tidy(context.WithoutCancel(ctx)) })
	}
	// The report comes last, and so shows that all was saved.
	steps = append(steps, write(ReportFile, func(w io.Writer) error { return report.Write(w, page) }))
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
