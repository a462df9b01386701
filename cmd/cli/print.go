package cli

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// print writes as much of a finding as was asked for. The formats for scripts and
// papers always have all of it. CSV has no place for warnings, and LaTeX hides them
// in comments, so there they go to stderr.
func (a *app) print(f *results.Finding) error {
	switch a.Format {
	case "", display.Table:
		f = a.forReader(f)
	case display.CSV, display.LaTeX:
		for _, warning := range f.Warnings {
			a.say("Warning: %s", warning)
		}
	}
	// Characters that would steer a terminal are spelled out, which leaves JSON's
	// meaning as it is. CSV would change, so it stays unless it does go to a terminal.
	if !isTerminal(a.stdout) && a.Format != display.JSON {
		return display.Write(a.stdout, f, a.Format)
	}
	out := phrase.Writer(a.stdout)
	return errors.Join(display.Write(out, f, a.Format), out.Close())
}

// forReader returns the short answer, unless details are asked for, with notes on what to do next.
func (a *app) forReader(f *results.Finding) *results.Finding {
	shown := *f
	if !a.Details {
		shown = *f.Short()
	}
	shown.Notes = slices.Clip(shown.Notes)
	var askAgain []string
	for _, step := range f.Steps {
		if step.Command == "" {
			askAgain = append(askAgain, a.voice.Step(step))
		} else {
			shown.Notes = append(shown.Notes, a.voice.Step(step))
		}
	}
	if !a.Details && (len(f.Details) > 0 || slices.ContainsFunc(f.Tables, func(t results.Table) bool { return t.Detail && !t.Long })) {
		askAgain = append(askAgain, a.voice.Name("details")+" shows more figures.")
	}
	if askAgain != nil {
		shown.Notes = append(shown.Notes, strings.Join(askAgain, " "))
	}
	return &shown
}

// showRun prints what came of playing games, even if it is partial. It was saved
// before, so a closed pipe loses nothing.
func (a *app) showRun(result results.Result, err error) error {
	if a.bar.clear(); errors.Is(err, experiments.ErrDetached) {
		return nil
	} else if result == nil {
		return err
	}
	err = errors.Join(err, a.print(result.Common().Finding))
	if a.bar.last.Sum > 0 {
		a.say("Played %s.", a.bar)
	}
	if result.Common().Unfinished {
		a.sayUnfinished(result.Common().Dir)
	} else {
		a.sayReport(result.Common().Dir)
	}
	return err
}

// showWork is showRun for a command that stores no games, such as solve.
func (a *app) showWork(result results.Result, err error) error {
	if a.bar.clear(); result == nil {
		if dir := a.bar.last.Dir; dir != "" && errors.Is(err, context.Canceled) {
			a.sayUnfinished(dir)
		}
		return err
	}
	err = errors.Join(err, a.print(result.Common().Finding))
	a.say("Took %.1f s.", time.Since(a.bar.start).Seconds())
	a.sayReport(result.Common().Dir)
	if judge, ok := result.(interface{ Failure() error }); ok {
		return errors.Join(err, judge.Failure())
	}
	return err
}

func (a *app) sayReport(dir string) {
	if dir != "" {
		a.say("Report: %s", filepath.Join(dir, experiments.ReportFile))
	}
}

func (a *app) sayUnfinished(dir string) {
	info, err := experiments.Describe(dir)
	if err != nil {
		return // nothing was saved
	}
	command := "simulate resume " + shell.Path(dir)
	if info.HasBots {
		command += " --bot NAME=COMMAND"
	}
	a.say("The run is unfinished. To go on: %s", command)
}
