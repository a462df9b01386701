package web

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"html/template"
	"io"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/display"
)

// questionView is the form of Ask.
type questionView struct {
	*ask.Question
	Boxes []form.Option // the games
}

func (s *Server) question(values url.Values) (view questionView, err error) {
	f := form.New(values)
	spec, games, err := s.chooseGame(f)
	if err != nil {
		return view, err
	}
	if view.Question, err = ask.New(f, s.catalog, spec, s.Runs); err != nil {
		return view, err
	}
	view.Boxes, view.Playtests = games, len(s.timedGames(spec, false))
	view.Solo = len(s.timedGames(spec, true)) - view.Playtests
	return view, nil
}

// timedGames returns the playtests of a game that were finished or put away,
// and not left out. With solo it has the owner's own games too.
func (s *Server) timedGames(spec *engine.Spec, solo bool) []*live.Table {
	return slices.DeleteFunc(s.tables.Tables(), func(t *live.Table) bool {
		now := t.Now()
		return t.Game.Spec != spec || now.Stage != live.Over && !now.Timed() || now.LeftOut || t.Invite == "" && !solo
	})
}

func showQuestion(w http.ResponseWriter, r *http.Request, q questionView) error {
	return show(w, r, formStatus(q.Form), "ask", page{Title: "Ask", Tab: "ask", Script: "ask", Data: q})
}

// askPage takes a question through its steps: the form, then its cost, then the queue.
func (s *Server) askPage(w http.ResponseWriter, r *http.Request) error {
	values := maps.Clone(r.Form)
	step := values.Get("step")
	delete(values, "step")
	q, err := s.question(values)
	if err != nil {
		return err
	}
	if r.Method != http.MethodPost || step == "change" {
		return showQuestion(w, r, q)
	}
	if err := s.keepPlaytests(r, q); usage.Is(err) {
		q.Fail("sheet", err.Error())
	} else if err != nil {
		return err
	}
	study := q.Study()
	if study == nil {
		return showQuestion(w, r, q)
	}
	if step == "start" {
		name, err := s.queue.Add(ask.Job{Title: study.Title, Question: values}, study.Command)
		if usage.Is(err) {
			q.Fail("form", err.Error())
			return showQuestion(w, r, q)
		} else if err != nil {
			return err
		}
		return redirect(w, r, runPath(name))
	}
	o := s.options(experiments.Options{}, study.Agents)
	cost, err := study.Estimate(r.Context(), o)
	if q.Blame(err) {
		return showQuestion(w, r, q)
	} else if err != nil {
		return err
	}
	ahead := slices.DeleteFunc(s.queue.Jobs(), func(job ask.Status) bool { return job.Err != nil })
	return show(w, r, http.StatusOK, "cost", page{Title: "What it costs", Tab: "ask", Data: map[string]any{
		"Study": study, "Cost": cost, "Values": values, "Recipe": study.Repeat(o), "Ahead": len(ahead),
	}})
}

// keepPlaytests stores the games that a question calibrates on, and names their
// file in its form.
func (s *Server) keepPlaytests(r *http.Request, q questionView) error {
	keep := func(field, name string, data []byte) error {
		name, err := ask.Keep(s.Runs, name, data)
		q.Values().Set(field, name)
		return err
	}
	if r.MultipartForm != nil && len(r.MultipartForm.File["upload"]) > 0 {
		upload := r.MultipartForm.File["upload"][0]
		file, err := upload.Open()
		if err != nil {
			return err
		}
		data, err := io.ReadAll(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return err
		}
		q.Values().Set("pace", "sheet")
		return keep("sheet", upload.Filename, data)
	}
	pace := q.Text("pace", "")
	if pace != "playtests" && pace != "all" {
		return nil
	}
	var records bytes.Buffer
	for _, table := range slices.Backward(s.timedGames(q.Spec, pace == "all")) {
		if err := display.Encoder(&records).Encode(table.Record()); err != nil {
			return err
		}
	}
	if q.Values().Del("records"); records.Len() == 0 {
		return nil
	}
	return keep("records", q.Spec.Name+".jsonl", records.Bytes())
}

// options completes those of a study, with the bots that are among its agents.
func (s *Server) options(o experiments.Options, seated []string) experiments.Options {
	o.Catalog, o.Workers, o.BotTimeout = s.Catalog, s.Workers, s.BotTimeout
	for _, bot := range s.Bots {
		name, _, _ := strings.Cut(bot, "=")
		if slices.ContainsFunc(seated, func(text string) bool {
			agent, _ := agents.Cut(text)
			return usage.Fold(agent) == usage.Fold(name)
		}) {
			o.Bots = append(o.Bots, bot)
		}
	}
	return o
}

// work carries out a job of the queue. One that a restart cut short has a run
// folder already, and is resumed.
func (s *Server) work(ctx context.Context, job ask.Job, o experiments.Options) error {
	dir := filepath.Join(s.Runs, job.Name)
	if info, err := experiments.Describe(dir); err == nil || job.Question == nil {
		if o = s.options(o, nil); info.HasBots {
			o.Bots = s.Bots
		}
		_, err := experiments.Resume(ctx, dir, job.More, o)
		return err
	}
	q, err := s.question(job.Question)
	if err != nil {
		return err
	}
	study := q.Study()
	if study == nil {
		return usage.Errorf("the question cannot be asked any more: %s", q.Error(q.Failed()[0]))
	}
	o.Dir = dir
	return study.Run(ctx, s.options(o, study.Agents))
}

// roughly words a forecast, which is good to about a factor of two.
func roughly(d time.Duration) string {
	switch {
	case d < 5*time.Second:
		return "a few seconds"
	case d < 85*time.Second:
		return fmt.Sprintf("%.0f seconds", d.Round(5*time.Second).Seconds())
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f minutes", max(d.Minutes(), 2))
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}

// LargestUpload lets the page refuse a file before it is sent, and so keep what was typed.
func (questionView) LargestUpload() int { return largestUpload }

// askRoutes adds the pages of questions and answers.
func (s *Server) askRoutes(owner func(pattern string, h handler)) {
	owner("GET /ask", s.askPage)
	owner("POST /ask", s.askPage)
	owner("GET /runs", s.answersPage)
	owner("GET /runs/{name}", s.answerPage)
	owner("GET /runs/{name}/report", s.report)
	owner("GET /runs/{name}/game", s.reviewRun)
	owner("POST /runs/{name}/stop", s.stopRun)
	owner("POST /runs/{name}/resume", s.resumeRun)
	owner("GET /side-by-side", s.sideBySide)
}

// askFuncs are what their templates call.
var askFuncs = template.FuncMap{"roughly": roughly, "flags": flagsOf, "runPath": runPath}
