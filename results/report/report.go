// Package report writes a finding as one HTML page that needs no other file,
// no network and no script.
package report

import (
	_ "embed" // for the page and its style
	"errors"
	"html/template"
	"io"
	"regexp"
	"strings"
	"sync"

	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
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
		"style": func() template.CSS { return template.CSS(styleSheet) },
		// Package chart escapes the text in its pictures.
		"wide":    func(c results.Chart) template.HTML { return template.HTML(chart.SVG(&c, chart.Wide)) },
		"narrow":  func(c results.Chart) template.HTML { return template.HTML(chart.SVG(&c, chart.Narrow)) },
		"command": func(args []string) []string { return quoted(append([]string{"simulate"}, args...)) },
		"classes": classes,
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

var figure = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^([-+−<>]? ?\d[\d.,e+-]*%?\*?( to \S+| \(.*\))?|[-–]?)$`)
})

// classes says how to set each column: as figures, short words or prose.
func classes(t results.Table) []string {
	all := make([]string, len(t.Columns))
	for _, row := range t.Rows {
		for i, cell := range row {
			if i == len(all) {
				all = append(all, "")
			}
			if isFigure := i > 0 && figure().MatchString(cell); !isFigure && len(cell) > 28 {
				all[i] = "prose"
			} else if !isFigure && all[i] == "" {
				all[i] = "words"
			}
		}
	}
	return all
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
