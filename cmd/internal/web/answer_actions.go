package web

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const (
	nameFile      = "name.txt" // in a run folder
	longestName   = 100
	removedFolder = "removed" // in the runs folder
)

// stopRun holds a job. Its page then offers to go on.
func (s *Server) stopRun(w http.ResponseWriter, r *http.Request) error {
	if err := s.queue.Stop(r.PathValue("name")); err != nil {
		return err
	}
	return redirect(w, r, runPath(r.PathValue("name")))
}

// resumeRun goes on with a run, or with a job that was held. A search may be given
// twice its budget.
func (s *Server) resumeRun(w http.ResponseWriter, r *http.Request) error {
	held, known := s.job(r.PathValue("name"))
	job := held.Job
	if a, err := s.openAnswer(r.PathValue("name")); err == nil {
		if job.Name, job.Title = a.Name, a.Title(); r.PostForm.Has("double") {
			job.More.Budget = 2 * a.Budget()
		}
	} else if !known {
		return err
	}
	name, err := s.queue.Add(job, "")
	if err != nil {
		return err
	}
	return redirect(w, r, runPath(name))
}

// steps returns links that ask again as the finding advises.
func (a answer) steps() (links []namedLink) {
	if a.Finding == nil || !a.CanAskAgain() {
		return nil
	}
	for i, step := range a.Finding.Steps {
		if step.Command == "" {
			links = append(links, namedLink{form.Capital(strings.TrimPrefix(step.Purpose, "To ")), fmt.Sprint(a.Link, "/again?advice=", i)})
		}
	}
	return links
}

// askAgain leads to the form that asks what a run asked. It may also take one of the
// finding's steps, or the playtests that were held here.
func (s *Server) askAgain(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	config, err := a.Config()
	if err != nil || !a.CanAskAgain() {
		return usage.Errorf("no form can hold this question")
	}
	topic, _ := ask.TopicOf(a.Command)
	values := url.Values{"game": {mygames.Key(a.Game)}, "question": {topic.Name}}
	if !a.NoGames { // where the Config leaves the seats open
		values.Set("seats", strconv.Itoa(a.Cells()[0].Players))
	}
	s.keepSheet(a, config)
	if i, err := strconv.Atoi(r.FormValue("advice")); err == nil && a.Finding != nil && i >= 0 && i < len(a.Finding.Steps) {
		step := a.Finding.Steps[i]
		if o := config.Options().Find(step.Option); o != nil && o.Path {
			values.Set("pace", "sheet")
		} else if o != nil {
			o.Inherit()
			_ = o.Set(step.Value) // without it, the form asks what the run did
		}
	}
	q, err := s.question(values)
	if err != nil {
		return err
	}
	if q.Fill(config); r.Form.Has("playtests") {
		values.Set("pace", "playtests")
	}
	if values.Get("pace") != "" && len(r.Form) > 0 {
		return redirect(w, r, askPath(values)+"#drop")
	}
	return redirect(w, r, askPath(values))
}

// keepSheet makes a Config name the app's own copy of the playtests that its run read.
// If that fails, the form asks for them anew.
func (s *Server) keepSheet(a answer, config experiments.Any) {
	o := config.Options().Find("playtests")
	if o == nil || o.Texts() == nil {
		return
	}
	if data, err := a.File(o.Texts()[0], largestUpload); err == nil {
		if name, err := ask.Keep(s.Runs, o.Texts()[0], data); err == nil {
			_ = o.Set(name) // a path takes any text
		}
	}
}

func givenName(dir string) string {
	text, _ := plainfile.Read(filepath.Join(dir, nameFile), 4*longestName) // few answers have one
	return strings.TrimSpace(string(text))
}

func (s *Server) nameAnswer(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	name := strings.Join(strings.Fields(r.PostFormValue("title")), " ")
	if utf8.RuneCountInString(name) > longestName {
		return usage.Errorf("a name may have %d characters", longestName)
	}
	if err := atomicfile.Write(filepath.Join(a.Dir, nameFile), []byte(name)); err != nil {
		return err
	}
	return redirect(w, r, a.Link)
}

// removeAnswer forgets a job that is held, and moves a run out of sight.
func (s *Server) removeAnswer(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	job, known := s.job(name)
	if known && !job.Held() {
		return usage.Errorf("this study is under way; stop it first")
	}
	a, err := s.openAnswer(name)
	if err == nil {
		err = moveRun(a.Dir, filepath.Join(s.Runs, removedFolder))
	} else if known {
		err = nil
	}
	if err != nil {
		return err
	}
	if err := s.queue.Remove(name); err != nil {
		return err
	}
	return redirect(w, r, "/runs")
}

func (s *Server) putAnswerBack(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("name")
	dir, err := form.Inside(s.Runs, filepath.Join(removedFolder, name))
	if err != nil || filepath.Base(name) != name || name == ".." || name == "." {
		return errNoPage
	}
	if err := moveRun(dir, s.Runs); err != nil {
		return err
	}
	return redirect(w, r, "/runs")
}

// moveRun moves a run into a folder, under another name if its own is taken there.
func moveRun(dir, into string) error {
	if err := os.MkdirAll(into, 0o777); err != nil {
		return err
	}
	first := filepath.Join(into, filepath.Base(dir))
	for to, n := first, 2; ; to, n = fmt.Sprint(first, "-", n), n+1 {
		if _, err := os.Lstat(to); err != nil {
			return os.Rename(dir, to)
		}
	}
}
