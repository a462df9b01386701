// Package report writes a finding as one HTML page that needs no other file,
// no network and no script. [Draw] draws a finding for any other page.
package report

import (
	_ "embed" // for the page and its style
	"errors"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/results"
)

// A Page is what a report shows.
type Page struct {
	Finding  *results.Finding
	Command  []string // the arguments after "simulate" that reproduce the finding
	Version  string   // of the program that played the games
	Examples []Example
}

// An Example is one game in words. An empty line separates its rounds.
type Example struct {
	Title string
	Lines []string
}

var (
	//go:embed report.html
	layout string
	//go:embed report.css
	styleSheet string
)

var page = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("report").Funcs(template.FuncMap{
		"style":   func() template.CSS { return template.CSS(styleSheet) },
		"draw":    Draw,
		"command": func(args []string) []string { return quoted(append([]string{"simulate"}, args...)) },
		"rounds":  rounds,
	}).Parse(layout))
})

// Write writes the page. The same page always gives the same bytes.
func Write(w io.Writer, p Page) error {
	shown := phrase.Writer(w)
	return errors.Join(page().Execute(shown, p), shown.Close())
}

func quoted(args []string) []string {
	for i, arg := range args {
		args[i] = shell.Quote(arg)
	}
	return args
}

// rounds splits an example at its empty lines.
func rounds(lines []string) (all [][]string) {
	fresh := true
	for _, line := range lines {
		if strings.TrimSpace(line) == "" {
			fresh = true
			continue
		}
		if fresh {
			all, fresh = append(all, nil), false
		}
		all[len(all)-1] = append(all[len(all)-1], line)
	}
	return all
}
