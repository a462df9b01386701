package cli

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/bluffsim/bluffsim/experiments/runs"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/results/report"
)

// A reportFolder takes a finding that is no run: it has no games to store. The
// zero value saves nothing.
type reportFolder struct {
	dir  string
	made bool
}

// newReportFolder takes a folder that is new or empty, or makes one under runs.
func newReportFolder(dir, command string) (reportFolder, error) {
	if dir != "" {
		entries, missing := os.ReadDir(dir)
		if len(entries) > 0 {
			return reportFolder{}, usage.Errorf("%q is not empty; --out must be a new or an empty folder", dir)
		}
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return reportFolder{}, usage.Errorf("cannot use --out: %w", err)
		}
		return reportFolder{dir, missing != nil}, nil
	}
	dir, err := runs.NewDir(command)
	if err != nil {
		return reportFolder{}, usage.Errorf("cannot make a folder under runs: %w; give --out or --no-save", err)
	}
	return reportFolder{dir, true}, nil
}

func (f reportFolder) removeIfEmpty() {
	if f.made {
		_ = os.Remove(f.dir) // fails, as it should, if anything was saved
	}
}

// save writes the summary, the page and the plots.
func (f reportFolder) save(finding *results.Finding, command []string) error {
	if f.dir == "" {
		return nil
	}
	var summary, page bytes.Buffer
	return errors.Join(
		display.Write(&summary, finding, display.JSON),
		report.Write(&page, report.Page{Finding: finding, Command: command, Version: version.String()}),
		os.MkdirAll(f.dir, 0o777),
		atomicfile.Write(filepath.Join(f.dir, "summary.json"), summary.Bytes()),
		atomicfile.Write(filepath.Join(f.dir, runs.ReportFile), page.Bytes()),
		chart.Save(f.dir, finding.Charts))
}

// conclude saves a finding with the command that repeats it, and then prints it.
func (a *app) conclude(finding *results.Finding, format *choice, f reportFolder, command []string, p *progress) error {
	saving := f.save(finding, command)
	printing := a.print(finding, format)
	a.say("Took %.1f s.", time.Since(p.start).Seconds())
	if saving != nil {
		return errors.Join(printing, fmt.Errorf("cannot save the report: %w", saving))
	}
	if f.dir != "" {
		a.sayReport(f.dir)
	}
	return printing
}
