package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/report"
)

func runPath(name string) string { return "/runs/" + url.PathEscape(name) }

// An answer is a run folder, made here or at the command line.
type answer struct {
	experiments.Info
	Name, Link string
	Art        string
	Finding    *results.Finding // nil if it has none yet
	Drawn      *report.HTML     // the finding, on a page that shows it
}

func (s *Server) answer(info experiments.Info) answer {
	name := filepath.Base(info.Dir)
	a := answer{Info: info, Name: name, Link: runPath(name), Art: "cards", Finding: info.Finding()}
	if spec, err := s.catalog.Game(info.Game); err == nil {
		a.Art = emblem(spec)
	}
	return a
}

// Title says what was asked.
func (a answer) Title() string {
	if a.Finding == nil {
		return a.Name
	}
	return a.Finding.Title
}

// Unfinished reports whether the run lacks games.
func (a answer) Unfinished() bool { return a.Finding == nil || a.Finding.Partial }

func (s *Server) openAnswer(name string) (answer, error) {
	dir, err := form.Inside(s.Runs, name)
	if err != nil || filepath.Base(name) != name {
		return answer{}, refusal{http.StatusNotFound, "The runs folder holds no such run."}
	}
	info, err := experiments.Describe(dir)
	if err != nil {
		return answer{}, usage.Errorf("%w", err)
	}
	return s.answer(info), nil
}

// drawAnswer is openAnswer for a page that shows the finding.
func (s *Server) drawAnswer(name string) (answer, error) {
	a, err := s.openAnswer(name)
	if err != nil || a.Finding == nil {
		return a, err
	}
	drawn, err := report.Draw(a.Finding)
	a.Drawn = &drawn
	return a, err
}

func (s *Server) answersPage(w http.ResponseWriter, r *http.Request) error {
	infos, err := experiments.List(s.Runs)
	if err != nil {
		return err
	}
	jobs := s.queue.Jobs()
	infos = slices.DeleteFunc(infos, func(info experiments.Info) bool {
		return slices.ContainsFunc(jobs, func(job ask.Status) bool { return job.Name == filepath.Base(info.Dir) })
	})
	from := form.New(r.Form).Int("from", 0, 0, len(infos))
	to := min(from+longestList, len(infos))
	var answers []answer
	for _, info := range infos[from:to] {
		answers = append(answers, s.answer(info))
	}
	return show(w, r, http.StatusOK, "answers", page{Title: "Answers", Tab: "runs", Data: map[string]any{
		"Jobs": jobs, "Answers": answers, "Older": len(infos) - to, "To": to,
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
	if known && job.Err == nil {
		view := map[string]any{"Job": job, "Link": runPath(name), "Elapsed": time.Since(job.Started).Round(time.Second)}
		if byScript(r) {
			return draw(w, http.StatusOK, "progress-frame", view)
		}
		return show(w, r, http.StatusOK, "progress", page{Title: job.Title, Tab: "runs", Script: "progress", Data: view})
	}
	if byScript(r) {
		w.WriteHeader(http.StatusResetContent)
		return nil
	}
	a, err := s.drawAnswer(name)
	if err != nil && known { // it failed before its first game
		q, err := s.question(job.Question)
		if err != nil {
			return err
		}
		if !q.Blame(job.Err) {
			q.Fail("form", job.Err.Error())
		}
		return showQuestion(w, r, q)
	} else if err != nil {
		return err
	}
	view := map[string]any{"Answer": a, "Failure": job.Err, "Searches": slices.Contains(a.Args, "--budget")}
	if q, err := s.question(url.Values{"game": {a.Game}}); err == nil {
		if again := q.Again(a.Args); again != nil {
			view["Again"] = "/ask?" + again.Encode()
			if again.Set("pace", "playtests"); a.Command == "balance" && q.Playtests > 0 {
				view["Calibrate"], view["Playtests"] = again, results.Plural(int64(q.Playtests), "playtest")
			}
		}
		view["Metrics"] = q.Metrics()
	}
	return show(w, r, http.StatusOK, "answer", page{Title: a.Title(), Tab: "runs", Script: "answer", Data: view})
}

func (s *Server) stopRun(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	job, known := s.job(name)
	if err := s.queue.Stop(name); err != nil {
		return err
	}
	if known && job.Ahead > 0 {
		return redirect(w, r, "/runs")
	}
	return redirect(w, r, runPath(name))
}

// resumeRun goes on with a run. A search may be given twice its budget.
func (s *Server) resumeRun(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	job := ask.Job{Name: a.Name, Title: a.Title()}
	if i := slices.Index(a.Args[:len(a.Args)-1], "--budget"); i >= 0 && r.PostForm.Has("double") {
		budget, _ := usage.Count(a.Args[i+1]) // without one, the run keeps its own
		job.More.Budget = 2 * budget
	}
	if _, err := s.queue.Add(job, a.Command); err != nil {
		return err
	}
	return redirect(w, r, a.Link)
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

// sideBySide shows two answers, under what was asked differently.
func (s *Server) sideBySide(w http.ResponseWriter, r *http.Request) (err error) {
	names := r.Form["run"]
	if len(names) != 2 {
		return usage.Errorf("tick exactly two answers to lay side by side, not %d", len(names))
	}
	var pair [2]struct {
		answer
		Only []string // the flags that the other lacks
	}
	for i, name := range names {
		if pair[i].answer, err = s.drawAnswer(name); err != nil {
			return err
		}
	}
	for i := range pair {
		others := flagsOf(pair[1-i].Args)
		pair[i].Only = slices.DeleteFunc(flagsOf(pair[i].Args), func(flag string) bool { return slices.Contains(others, flag) })
	}
	return show(w, r, http.StatusOK, "side-by-side", page{Title: "Side by side", Tab: "runs", Script: "answer", Data: pair})
}

// flagsOf joins each flag of a command with its value, quoted for a shell.
func flagsOf(args []string) (flags []string) {
	for i, arg := range args {
		if i > 0 && strings.HasPrefix(args[i-1], "--") && !strings.HasPrefix(arg, "--") {
			flags[len(flags)-1] += " " + shell.Quote(arg)
		} else {
			flags = append(flags, shell.Quote(arg))
		}
	}
	return flags
}

// reviewRun shows a game of a run: by its number, or the one with the most or least of a metric.
func (s *Server) reviewRun(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	f := form.New(r.Form)
	pick := experiments.Pick{Metric: f.Text("metric", ""), Least: f.Text("end", "") == "least"}
	if pick.Index, err = strconv.ParseInt(cmp.Or(f.Text("index", ""), "0"), 10, 64); err != nil || pick.Index < 0 {
		return usage.Errorf("a game's number is a whole number from 0")
	}
	if f.Text("cell", "") != "" {
		if pick.Cell = new(f.Int("cell", 0, 0, experiments.MaxCells)); f.Error("cell") != "" {
			return usage.Errorf("a setting's number is a whole number from 0")
		}
	}
	// Finding a game plays it again, which must not be done for each frame.
	key := fmt.Sprint(a.Name, a.Changed, "|", f.Text("cell", ""), "|", pick.Index, pick.Least, pick.Metric)
	found, err := s.found.get(key, func() (*experiments.Game, error) {
		return experiments.FindGame(r.Context(), a.Dir, pick, s.options(experiments.Options{}, nil))
	})
	if err != nil {
		return usage.Errorf("%w", err)
	}
	game, err := s.replay(found.Record)
	if err != nil {
		return err
	}
	return s.review(w, r, game, found.Name, []namedLink{{"Back to the answer", a.Link}, {"Play these rules", "/play?" + sameAgain(game.Game).Encode()}})
}
