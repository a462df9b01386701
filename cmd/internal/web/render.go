package web

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"html/template"
	"net/http"
	"strings"
	"sync"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

//go:embed static templates
var files embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"add":      func(a, b int) int { return a + b },
		"sentence": form.Sentence,
		"count":    results.Count,
		"gameKey":  mygames.Key,
		"version":  mygames.VersionOf,
		"editPath": mygames.EditPath,
	}).Funcs(askFuncs).ParseFS(files, "templates/*.html"))
})

func staticFiles() http.Handler {
	serve := http.FileServerFS(files)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/") {
			http.NotFound(w, r)
			return
		}
		if strings.HasSuffix(r.URL.Path, ".js") {
			// Windows may have registered another type, under which no module runs.
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		serve.ServeHTTP(w, r)
	})
}

// A page is what every page's template gets, around its own data.
type page struct {
	Title  string
	Tab    string // in the header
	Script string // the module in static that drives it
	Owner  bool
	Data   any
}

// show draws a whole page.
func show(w http.ResponseWriter, r *http.Request, status int, name string, p page) error {
	p.Owner = isOwner(r)
	return draw(w, status, name, p)
}

// draw answers with a template, and writes nothing if that fails.
func draw(w http.ResponseWriter, status int, name string, data any) error {
	var b bytes.Buffer
	if err := templates().ExecuteTemplate(&b, name, data); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = b.WriteTo(w) // a browser that has left needs no answer
	return nil
}

func redirect(w http.ResponseWriter, r *http.Request, to string) error {
	http.Redirect(w, r, to, http.StatusSeeOther)
	return nil
}

// formStatus tells a form that came back with mistakes from a fresh one.
func formStatus(f *form.Form) int {
	if len(f.Failed()) > 0 {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

// A handler leaves its errors to [Server.handle].
type handler func(http.ResponseWriter, *http.Request) error

// A refusal is an error with its own status, in words for the person.
type refusal struct {
	status  int
	message string
}

func (r refusal) Error() string { return r.message }

var errNoPage = refusal{http.StatusNotFound, "There is no such page."}

// byScript reports whether one of our scripts asks, which wants no whole page.
func byScript(r *http.Request) bool { return r.Header.Get("X-Part") != "" }

// handle reads a request's form, within its limit, and shows the handler's error.
func (s *Server) handle(h handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := readForm(w, r)
		if err == nil {
			err = h(w, r)
		}
		if err == nil || r.Context().Err() != nil {
			return
		}
		why, ok := errors.AsType[refusal](err)
		_, inFile := errors.AsType[*engine.Mistake](err)
		switch {
		case ok:
		case inFile:
			why = refusal{http.StatusBadRequest, forViewer(r, err)}
		case errors.Is(err, mygames.ErrNoGame):
			why = refusal{http.StatusNotFound, err.Error()}
		case errors.Is(err, live.ErrStale):
			why = refusal{http.StatusConflict, err.Error()}
		case usage.Is(err):
			why = refusal{http.StatusBadRequest, err.Error()}
		default:
			fmt.Fprintf(s.Log, "simulate: %v\n", err)
			why = refusal{http.StatusInternalServerError, forViewer(r, err)}
		}
		message := form.Sentence(why.message)
		if byScript(r) || show(w, r, why.status, "refusal", page{Title: "That did not work", Data: message}) != nil {
			http.Error(w, message, why.status)
		}
	})
}

// forViewer keeps a failure's details, such as paths, from a guest.
func forViewer(r *http.Request, err error) string {
	if isOwner(r) {
		return reword(err)
	}
	return "Something failed on the host’s computer, which shows why. No move is lost."
}

// reword returns an error's text, with a mistake in a game file placed by its line and
// not by the file's path.
func reword(err error) string {
	mistake, ok := errors.AsType[*engine.Mistake](err)
	switch {
	case !ok:
		return err.Error()
	case mistake.Line == 0 || mistake.Meant:
		return mistake.Text
	}
	return fmt.Sprintf("Line %d of the game’s file: %s", mistake.Line, mistake.Text)
}

func readForm(w http.ResponseWriter, r *http.Request) (err error) {
	limit := int64(largestForm)
	if isOwner(r) && strings.HasPrefix(r.Header.Get("Content-Type"), "multipart/form-data") {
		limit += largestUpload
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		err = r.ParseMultipartForm(limit) // all in memory, so no file is left behind
	} else {
		r.Body = http.MaxBytesReader(w, r.Body, limit)
		err = r.ParseForm()
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal{http.StatusRequestEntityTooLarge, fmt.Sprintf("That is too much to send: a form may hold %d KiB, and a file %d MiB.", largestForm>>10, largestUpload>>20)}
	} else if err != nil {
		return usage.Errorf("the request cannot be read: %w", err)
	}
	return nil
}
