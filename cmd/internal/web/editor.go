package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/check"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim"
)

// editorPage shows a game's text. To its script it sends the text if that is no longer
// the one with a stamp.
func (s *Server) editorPage(w http.ResponseWriter, r *http.Request) error {
	file, err := s.mine.Read(r.PathValue("name"))
	switch {
	case err != nil:
		return err
	case byScript(r) && file.Stamp == r.FormValue("stamp"):
		w.WriteHeader(http.StatusNoContent)
		return nil
	case byScript(r):
		return sendJSON(w, map[string]any{"stamp": file.Stamp, "text": file.Text})
	}
	return show(w, r, http.StatusOK, "editor", page{Title: file.Name + gamefile.Extension, Tab: "mine", Script: "editor", Data: map[string]any{
		"File": file, "Path": editPath(file.Name), "Key": mygames.Latest(file.Name), "Manual": manual(),
	}})
}

func sendJSON(w http.ResponseWriter, value any) error {
	w.Header().Set("Content-Type", "application/json")
	return json.NewEncoder(w).Encode(value)
}

// saveGame takes the editor's text. One that a browser has held on to since before the
// file last changed is only kept as a version.
func (s *Server) saveGame(w http.ResponseWriter, r *http.Request) (err error) {
	if !r.PostForm.Has("text") {
		return usage.Errorf("the request has no text to save")
	}
	name, text := r.PathValue("name"), r.PostFormValue("text")
	stamp, kept := "", 0
	if r.PostForm.Has("aside") {
		kept, err = s.mine.SetAside(name, text)
	} else {
		stamp, kept, err = s.mine.Save(name, text, r.PostFormValue("stamp"))
	}
	if err != nil {
		return err
	}
	return sendJSON(w, map[string]any{"stamp": stamp, "kept": kept})
}

// A verdict is what the editor says of a text.
type verdict struct {
	Title   string
	Sound   bool
	Remarks []remark
}

// A remark is about one line, or with Line 0 about the whole file.
type remark struct {
	Kind string // "mistake", "warning", "note" or "sound"
	Line int
	Text string
	When string // the game that shows it
}

func (s *Server) checkGame(w http.ResponseWriter, r *http.Request) error {
	file, err := s.mine.Read(r.PathValue("name"))
	if err != nil {
		return err
	}
	v, err := s.checks.get(file.Stamp, func() (verdict, error) { return s.check(r.Context(), file.Text) })
	if err != nil {
		return err
	}
	return draw(w, http.StatusOK, "verdict", v)
}

// draft is the name under which a text is checked, and place is how errors then begin.
const draft = "draft"

var place = regexp.MustCompile(`^` + draft + `(:\d+)?: `)

// check compiles a text, and plays random games of it as simulate check does.
func (s *Server) check(ctx context.Context, text string) (verdict, error) {
	const patience = 20 * time.Second
	var v verdict
	var result *check.Result
	spec, err := gamefile.Compile(draft, []byte(text))
	if err == nil {
		catalog := s.catalog.Clone()
		catalog.AddGame(spec)
		limited, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		v.Title = spec.Title
		result, err = experiments.Run(limited, check.Config{Setup: sim.Setup{Game: draft}}, experiments.Options{Catalog: catalog, Workers: 1})
		if ctx.Err() == nil && limited.Err() != nil {
			v.Sound, v.Remarks = true, []remark{{Kind: "warning", Text: "Its games are too slow to check here, but you can play it."}}
			return v, nil
		}
	}
	if mistake, ok := errors.AsType[*engine.Mistake](err); ok {
		v.Remarks = []remark{{Kind: "mistake", Line: mistake.Line, Text: form.Sentence(mistake.Text)}}
		return v, nil
	} else if err != nil {
		return v, err
	}
	v.Sound, v.Remarks = result.Report.Problem == nil, remarks(result.Report)
	return v, nil
}

func remarks(report *check.GameReport) []remark {
	about := func(kind, lead string, p *check.GameProblem) remark {
		return remark{kind, p.Line, lead + form.Sentence(place.ReplaceAllString(p.Text, "")), p.Record.Circumstances()}
	}
	if report.Problem != nil {
		return []remark{about("mistake", "", report.Problem)}
	}
	games := 0
	for _, seats := range report.Seats {
		games += seats.Games
	}
	all := []remark{{Kind: "sound", Text: fmt.Sprintf("Sound: %s of random play showed no mistake.", results.Plural(int64(games), "game"))}}
	if report.OtherRules != nil {
		all = append(all, about("warning", "Some values of its rules do not work. ", report.OtherRules))
	}
	for _, line := range report.Unreached {
		all = append(all, remark{Kind: "note", Line: line, Text: "No game came here."})
	}
	return all
}
