package web

import (
	"cmp"
	"io"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/report"
)

func runPath(name string) string { return "/runs/" + url.PathEscape(name) }

// An answer is a run folder, made here or at the command line.
type answer struct {
	experiments.Info
	Name, Link string
	Given      string // the name that the owner gave it
	Art        string
	Asked      []results.Fact
	Finding    *results.Finding // nil if it has none yet
	Drawn      *report.HTML     // the finding, on a page that shows it

	game *engine.Spec // nil if the app lacks it
}

func (s *Server) answer(info experiments.Info) answer {
	name := filepath.Base(info.Dir)
	a := answer{Info: info, Name: name, Link: runPath(name), Given: givenName(info.Dir), Art: "cards", Finding: info.Finding()}
	if spec, err := s.game(info.Game); err == nil {
		a.game, a.Art = spec, emblem(spec)
	}
	if config, err := info.Config(); err == nil {
		a.Asked = s.asked(config, a.game)
	}
	return a
}

// Title says what was asked, and of which version of a game.
func (a answer) Title() string {
	title := a.Name
	if a.Finding != nil {
		title = a.Finding.Title
	}
	if version := mygames.VersionOf(a.Game); version != "" {
		return cmp.Or(a.Given, title) + " (" + version + ")"
	}
	return cmp.Or(a.Given, title)
}

// Unfinished reports whether the run lacks games.
func (a answer) Unfinished() bool { return a.Finding == nil || a.Finding.Partial }

// CanAskAgain reports whether a form can hold the question.
func (a answer) CanAskAgain() bool {
	_, ok := ask.TopicOf(a.Command)
	return ok && a.game != nil
}

// Budget returns that of a search, or 0.
func (a answer) Budget() (games int64) {
	if config, err := a.Config(); err == nil && config.Options().Find("budget") != nil {
		games, _ = usage.Count(strings.Join(config.Options().Find("budget").Texts(), ""))
	}
	return games
}

func (s *Server) openAnswer(name string) (answer, error) {
	dir, err := form.Inside(s.Runs, name)
	if err != nil || filepath.Base(name) != name {
		return answer{}, refusal{http.StatusNotFound, "There is no such answer. If it was removed, Answers can put it back."}
	}
	info, err := experiments.Describe(dir)
	if err != nil {
		return answer{}, usage.Errorf("%s", ask.Say(err, nil, nil, s.Runs))
	}
	return s.answer(info), nil
}

// drawAnswer is openAnswer for a page that shows the finding.
func (s *Server) drawAnswer(name string) (answer, error) {
	a, err := s.openAnswer(name)
	if err != nil || a.Finding == nil {
		return a, err
	}
	names := ask.Names(a.game, s.Runs)
	for i, fact := range a.Finding.Facts {
		a.Finding.Facts[i].Value = names.Replace(fact.Value)
	}
	if !a.NoGames {
		labelMetrics(a.Finding.Tables, a.Cells()[0].Measures())
	}
	drawn, err := report.Draw(a.Finding)
	a.Drawn = &drawn
	return a, err
}

// labelMetrics puts words in place of each heading that is a metric's name.
func labelMetrics(tables []results.Table, measures []results.Measure) {
	labels := map[string]string{}
	for _, m := range measures {
		labels[m.Name], labels[m.Family] = strings.ToLower(form.Words(m.Name)), strings.ToLower(form.Words(m.Family))
	}
	for _, table := range tables {
		for _, row := range append(slices.Clip(table.Rows), table.Columns) {
			for i, cell := range row {
				row[i] = cmp.Or(labels[cell], cell)
			}
		}
	}
}

func (s *Server) answersPage(w http.ResponseWriter, r *http.Request) error {
	infos, err := experiments.List(s.Runs)
	removed, listing := experiments.List(filepath.Join(s.Runs, removedFolder))
	if err = cmp.Or(err, listing); err != nil {
		return err
	}
	infos = slices.DeleteFunc(infos, func(info experiments.Info) bool {
		_, asked := ask.TopicOf(info.Command)
		return info.NoGames && !asked
	})
	// A job that is held, and has games, is an answer like any other.
	jobs := slices.DeleteFunc(s.queue.Jobs(), func(job ask.Status) bool {
		return job.Stopped && slices.ContainsFunc(infos, func(info experiments.Info) bool { return job.Name == filepath.Base(info.Dir) })
	})
	infos = slices.DeleteFunc(infos, func(info experiments.Info) bool {
		return slices.ContainsFunc(jobs, func(job ask.Status) bool { return job.Name == filepath.Base(info.Dir) })
	})
	from := form.New(r.Form).Int("from", 0, 0, len(infos))
	to := min(from+longestList, len(infos))
	answers := func(infos []experiments.Info) (all []answer) {
		for _, info := range infos {
			all = append(all, s.answer(info))
		}
		return all
	}
	return show(w, r, http.StatusOK, "answers", page{Title: "Answers", Tab: "runs", Data: map[string]any{
		"Jobs": jobs, "Answers": answers(infos[from:to]), "Removed": answers(removed[:min(len(removed), longestList)]), "Older": len(infos) - to, "To": to,
	}})
}

func (s *Server) job(name string) (ask.Status, bool) {
	for _, job := range s.queue.Jobs() {
		if job.Name == name {
			return job, true
		}
	}
	return ask.Status{}, false
}

// answerPage shows a run: its progress while it is in the queue, and then its answer.
func (s *Server) answerPage(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	job, known := s.job(name)
	if known && !job.Held() {
		spec, _ := s.game(job.Question.Get("game")) // a stored run has no question
		for i, line := range job.News {
			job.News[i] = ask.Names(spec, s.Runs).Replace(line)
		}
		if byScript(r) {
			return draw(w, http.StatusOK, "progress-frame", job)
		}
		return show(w, r, http.StatusOK, "progress", page{Title: job.Title, Tab: "runs", Script: "progress", Data: job})
	}
	if byScript(r) {
		w.WriteHeader(http.StatusResetContent)
		return nil
	}
	a, err := s.drawAnswer(name)
	if err != nil && known { // it has not come to its first game
		return show(w, r, http.StatusOK, "held", page{Title: job.Title, Tab: "runs", Data: map[string]any{"Job": job, "Change": askPath(job.Question)}})
	} else if err != nil {
		return err
	}
	view := map[string]any{"Answer": a, "Failure": job.Failure, "Picks": a.picks(), "Settings": a.settings(), "Metrics": a.metrics(), "Steps": a.steps(), "Faults": a.faults()}
	if a.Command == "balance" && a.game != nil && len(s.timedGames(a.game, false)) > 0 {
		view["Playtests"] = results.Plural(int64(len(s.timedGames(a.game, false))), "playtest")
	}
	return show(w, r, http.StatusOK, "answer", page{Title: a.Title(), Tab: "runs", Script: "answer", Data: view})
}

// report serves the page that the run folder holds, to share.
func (s *Server) report(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	path, err := form.Inside(s.Runs, filepath.Join(a.Name, experiments.ReportFile))
	if err != nil {
		return refusal{http.StatusNotFound, "This run has no report yet."}
	}
	file, _, err := plainfile.Open(path, 256<<20)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	// A run folder may have come from anybody, so its page can run nothing here.
	w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'")
	w.Header().Set("Content-Disposition", "attachment; filename=report.html")
	http.ServeContent(w, r, experiments.ReportFile, time.Time{}, file)
	return nil
}

// study serves the file that repeats a run.
func (s *Server) study(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/toml")
	w.Header().Set("Content-Disposition", "attachment; filename=study.toml")
	_, _ = io.WriteString(w, a.Study) // a browser that has left needs no answer
	return nil
}

// sideBySide shows two answers, under what was asked differently.
func (s *Server) sideBySide(w http.ResponseWriter, r *http.Request) (err error) {
	names := r.Form["run"]
	if len(names) != 2 {
		return usage.Errorf("tick exactly two answers to lay side by side, not %d", len(names))
	}
	var pair [2]struct {
		answer
		Only []results.Fact // that the other lacks
	}
	for i, name := range names {
		if pair[i].answer, err = s.drawAnswer(name); err != nil {
			return err
		}
	}
	for i := range pair {
		pair[i].Only = slices.DeleteFunc(slices.Clone(pair[i].Asked), func(f results.Fact) bool { return slices.Contains(pair[1-i].Asked, f) })
	}
	return show(w, r, http.StatusOK, "side-by-side", page{Title: "Side by side", Tab: "runs", Script: "answer", Data: pair})
}
