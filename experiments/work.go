package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/internal/version"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/results/report"
)

// ReportFile is the page to share, in a result's folder.
const ReportFile = folder.ReportFile

// do carries out a job that has no games to store. Its folder holds only the report.
func (in *invocation) do(ctx context.Context, config Any) (results.Result, error) {
	job, spec := config.Job(), config.spec(in.Options)
	if in.Shard != "" || in.Slurm != nil {
		return nil, usage.Errorf("%s stores no games, so it cannot be cut into shards or run on a cluster", spec.Command)
	}
	made := false
	in.env.Spec = spec
	in.env.NewFolder = func() (err error) {
		if in.Save && in.env.Dir == "" {
			in.env.Dir, made, err = newReportFolder(in.Dir, spec.Command)
			in.meter.now.Dir = in.env.Dir
		}
		return usage.At("out", "", err)
	}
	var begun *folder.Work
	in.env.Begin = func(dir string) (err error) {
		if begun == nil {
			if begun, err = folder.BeginWork(dir); err != nil {
				return usage.At("out", "", err)
			}
		}
		in.env.Dir, in.meter.now.Dir = dir, dir
		return begun.Start(in.env.Spec, in.Format, in.env.Catalog.Files())
	}
	defer func() {
		if begun != nil {
			begun.Close()
		}
		if made {
			_ = os.Remove(in.env.Dir) // fails, as it should, if anything was saved
		}
	}()
	finding, stopped := job.Do(ctx, &in.env)
	if finding == nil {
		return nil, stopped
	}
	r, err := resultOf(finding, spec.Command)
	if err != nil || in.env.Dir == "" {
		return r, errors.Join(stopped, err)
	}
	if err := saveReport(in.env.Dir, finding, job.Method.Args(&in.env.Spec)); err != nil {
		return r, errors.Join(stopped, fmt.Errorf("cannot save the report: %w", err))
	}
	r.Common().Dir = in.env.Dir
	if begun != nil && stopped == nil && !finding.Partial {
		return r, begun.Finish(finding)
	}
	return r, stopped
}

// newReportFolder takes a folder that is new or empty, or makes one under runs.
func newReportFolder(dir, command string) (_ string, made bool, err error) {
	if dir == "" {
		if dir, err = folder.NewDir(command); err != nil {
			return "", false, usage.Errorf("cannot make a folder under runs: %w; give {out} or {no-save}", err)
		}
		return dir, true, nil
	}
	entries, missing := os.ReadDir(dir)
	if len(entries) > 0 {
		return "", false, usage.Errorf("%q is not empty; {out} must be a new or an empty folder", dir)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", false, usage.Errorf("cannot use {out}: %w", err)
	}
	return dir, missing != nil, nil
}

// saveReport writes the summary, the page and the plots.
func saveReport(dir string, finding *results.Finding, command []string) error {
	page := report.Page{Finding: finding, Command: command, Version: version.String()}
	return errors.Join(
		os.MkdirAll(dir, 0o777),
		atomicfile.Render(filepath.Join(dir, "summary.json"), func(w io.Writer) error { return display.Write(w, finding, display.JSON) }),
		atomicfile.Render(filepath.Join(dir, ReportFile), func(w io.Writer) error { return report.Write(w, page) }),
		chart.Save(dir, finding.Charts))
}

// resumeWork goes on with a command that stores no games, such as train. It can
// be finished but not extended.
func resumeWork(ctx context.Context, dir string, work *folder.Work, more More, o Options) (results.Result, error) {
	spec := work.Spec
	if more.Games != 0 || more.Budget != 0 {
		return nil, usage.Errorf("resume can finish %s, but not extend it; leave out {n} and {budget}", usage.Quote(spec.Command))
	}
	o.Save, o.Dir, o.Format = true, dir, cmp.Or(o.Format, work.Output)
	in, err := begin(ctx, o)
	if err != nil {
		return nil, err
	}
	defer in.close()
	if finding := work.Finding(); finding != nil {
		in.say("It has already finished.")
		r, err := resultOf(finding, spec.Command)
		if err == nil {
			r.Common().Dir = dir
		}
		return r, err
	}
	if len(spec.Bots) > 0 && len(o.Bots) == 0 {
		return nil, usage.At("bot", "", usage.Errorf("a stored command is never run; give {bot} again. It was: %.500q", spec.Bots))
	}
	files := inputs.Open(dir, work.Files)
	defer files.Close()
	config, err := configOf(&spec)
	if err != nil {
		return nil, err
	}
	if config.Job().Do == nil {
		return nil, usage.Errorf("%q is damaged: %s stores its games", dir, spec.Command)
	}
	in.env.Catalog, in.env.Dir, in.env.Resumed = in.env.Catalog.WithFiles(files), dir, true
	return in.do(ctx, config)
}
