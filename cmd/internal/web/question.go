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
	"strconv"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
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
// and not left out, the latest first. With solo it has the owner's own games too.
func (s *Server) timedGames(spec *engine.Spec, solo bool) []*live.Table {
	return slices.DeleteFunc(s.tables.Tables(), func(t *live.Table) bool {
		now := t.Now()
		same := t.Game.Spec == spec || spec.PlayDigest != "" && t.Game.Spec.PlayDigest == spec.PlayDigest
		return !same || now.Stage != live.Over && !now.Timed() || now.LeftOut || t.Invite == "" && !solo
	})
}

// askPage shows a question's form or, with step=cost, what it costs. The whole
// question is in the address, so Back and a reload lose nothing.
func (s *Server) askPage(w http.ResponseWriter, r *http.Request) error {
	q, step, err := s.sentQuestion(r)
	if err != nil {
		return err
	}
	if step == "cost" {
		if config, ok := q.Config(); ok && q.Takes != "" {
			return s.showCost(w, r, q, config, experiments.Cost{})
		} else if ok {
			cost, err := experiments.Estimate(r.Context(), config, s.options(experiments.Options{}, config))
			if err == nil {
				return s.showCost(w, r, q, config, cost)
			} else if !q.Blame(err) {
				return err
			}
		}
	}
	return showQuestion(w, r, q)
}

func (s *Server) sentQuestion(r *http.Request) (q questionView, step string, err error) {
	values := maps.Clone(r.Form)
	step = values.Get("step")
	delete(values, "step")
	q, err = s.question(values)
	return q, step, err
}

func showQuestion(w http.ResponseWriter, r *http.Request, q questionView) error {
	return show(w, r, formStatus(q.Form), "ask", page{Title: "Ask", Tab: "ask", Script: "ask", Data: q})
}

func (s *Server) showCost(w http.ResponseWriter, r *http.Request, q questionView, config experiments.Any, cost experiments.Cost) error {
	ahead := slices.DeleteFunc(s.queue.Jobs(), func(job ask.Status) bool { return job.Held() })
	return show(w, r, http.StatusOK, "cost", page{Title: "What it costs", Tab: "ask", Data: map[string]any{
		"Title": q.Title(), "Takes": q.Takes, "Facts": s.asked(config, q.Spec), "Cost": cost, "Values": q.Values(), "Change": askPath(q.Values()), "Ahead": len(ahead),
	}})
}

// asked is ask.Facts with no path in them. game may be nil.
func (s *Server) asked(config experiments.Any, game *engine.Spec) []results.Fact {
	facts := ask.Facts(config)
	for i := range facts {
		facts[i].Value = ask.Names(game, s.Runs).Replace(facts[i].Value)
	}
	return facts
}

func askPath(values url.Values) string { return "/ask?" + values.Encode() }

// sendQuestion keeps the playtests of a form. Then it goes back to the form, on to
// the cost, or puts the question in the queue.
func (s *Server) sendQuestion(w http.ResponseWriter, r *http.Request) error {
	q, step, err := s.sentQuestion(r)
	if err != nil {
		return err
	}
	if err := s.keepPlaytests(r, q); usage.Is(err) {
		q.Fail("sheet", err.Error())
		return showQuestion(w, r, q)
	} else if err != nil {
		return err
	}
	if step == "upload" {
		return redirect(w, r, askPath(q.Values())+"#drop")
	}
	config, ok := q.Config()
	if step != "start" || !ok {
		return redirect(w, r, askPath(q.Values())+"&step=cost")
	}
	name, err := s.queue.Add(ask.Job{Title: q.Title(), Question: q.Values()}, config.Name())
	if q.Blame(err) {
		return showQuestion(w, r, q)
	} else if err != nil {
		return err
	}
	return redirect(w, r, runPath(name))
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
	tables := s.timedGames(q.Spec, pace == "all")
	for _, table := range slices.Backward(tables) {
		record := table.Record()
		record.Game = q.Spec.Name // it may have been another version with the same rules
		if err := display.Encoder(&records).Encode(record); err != nil {
			return err
		}
	}
	if q.Values().Del("records"); records.Len() == 0 {
		return nil
	}
	if !q.Has("seats") && !q.Has("players") {
		askAsPlayed(q.Values(), tables)
	}
	return keep("records", results.Plural(int64(len(tables)), "game")+" played here", records.Bytes())
}

// askAsPlayed gives a question the seats of some games, and the rules of the latest.
func askAsPlayed(values url.Values, tables []*live.Table) {
	for name, played := range sameAgain(tables[0].Game) {
		if !values.Has(name) {
			values[name] = played
		}
	}
	for _, table := range tables {
		values.Add("seats", strconv.Itoa(table.Game.Players))
	}
	values["seats"] = slices.Compact(slices.Sorted(slices.Values(values["seats"])))
}

// options completes those of a study, with the bots that its Config names.
func (s *Server) options(o experiments.Options, configs ...experiments.Any) experiments.Options {
	o.Catalog, o.Workers, o.BotTimeout = s.Catalog, s.Workers, s.BotTimeout
	var seated []string
	for _, config := range configs {
		for _, each := range config.Options() {
			for _, text := range each.Texts() {
				if name, _ := agents.Cut(text); each.Agents {
					seated = append(seated, name)
				}
			}
		}
	}
	o.Bots = slices.DeleteFunc(slices.Clone(s.Bots), func(bot string) bool {
		name, _, _ := strings.Cut(bot, "=")
		return usage.Find(seated, name) < 0
	})
	return o
}

// work carries out a job of the queue. One that was cut short may have a run folder
// already, and is then resumed.
func (s *Server) work(ctx context.Context, job ask.Job, o experiments.Options) error {
	dir := filepath.Join(s.Runs, job.Name)
	if info, err := experiments.Describe(dir); err == nil || job.Question == nil {
		if o = s.options(o); info.HasBots {
			o.Bots = s.Bots
		}
		_, err := experiments.Resume(ctx, dir, job.More, o)
		return s.failure(err, info.Game)
	}
	q, err := s.question(maps.Clone(job.Question))
	if err != nil {
		return err
	}
	config, ok := q.Config()
	if !ok {
		return usage.Errorf("the question cannot be asked any more: %s", q.Error(q.Failed()[0]))
	}
	o.Dir = dir
	_, err = experiments.Run(ctx, config, s.options(o, config))
	return s.failure(err, q.Spec.Name)
}

// failure words the error of a job for a page.
func (s *Server) failure(err error, game string) error {
	if err == nil || errors.Is(err, context.Canceled) {
		return err
	}
	if _, ok := errors.AsType[*engine.Mistake](err); ok {
		return errors.New(reword(err))
	}
	spec, _ := s.game(game) // the app may lack it
	return errors.New(ask.Say(err, nil, spec, s.Runs))
}

// roughly words a forecast, which is good to about a factor of two.
func roughly(d time.Duration) string {
	switch {
	case d < 85*time.Second:
		return fmt.Sprintf("%.0f seconds", max(d.Round(5*time.Second).Seconds(), 5))
	case d < 90*time.Minute:
		return fmt.Sprintf("%.0f minutes", max(d.Minutes(), 2))
	case d < 48*time.Hour:
		return fmt.Sprintf("%.0f hours", d.Hours())
	}
	return fmt.Sprintf("%.0f days", d.Hours()/24)
}

// LargestUpload lets the page refuse a file before it is sent, and so keep what was typed.
func (questionView) LargestUpload() int { return largestUpload }

// RuleSheet words the rules as the game's table does.
func (q questionView) RuleSheet(spec *engine.Spec) form.RuleSheet {
	sheet, words := q.Form.RuleSheet(spec), themeOf(spec).Reword
	for _, group := range sheet.Groups {
		group.Help, group.Fields = words(group.Help), reworded(group.Fields, words)
	}
	return sheet
}

// LargestSheet is the limit on a sheet, in MB.
func (questionView) LargestSheet() int { return experiments.MaxSheetBytes >> 20 }

// askRoutes adds the pages of questions and answers.
func (s *Server) askRoutes(owner func(pattern string, h handler)) {
	owner("GET /ask", s.askPage)
	owner("POST /ask", s.sendQuestion)
	owner("GET /runs", s.answersPage)
	owner("GET /runs/{name}", s.answerPage)
	owner("GET /runs/{name}/report", s.report)
	owner("GET /runs/{name}/game", s.reviewRun)
	owner("GET /runs/{name}/fault", s.reviewFault)
	owner("GET /runs/{name}/study", s.study)
	owner("GET /runs/{name}/again", s.askAgain)
	owner("POST /runs/{name}/name", s.nameAnswer)
	owner("POST /runs/{name}/remove", s.removeAnswer)
	owner("POST /runs/{name}/put-back", s.putAnswerBack)
	owner("POST /runs/{name}/stop", s.stopRun)
	owner("POST /runs/{name}/resume", s.resumeRun)
	owner("GET /side-by-side", s.sideBySide)
}

// askFuncs are what their templates call.
var askFuncs = template.FuncMap{"roughly": roughly, "runPath": runPath}
