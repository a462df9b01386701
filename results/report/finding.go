package report

import (
	_ "embed" // for the templates
	"errors"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/chart"
	"github.com/bluffsim/bluffsim/results/display"
)

// HTML is a finding drawn for a page, in the order in which it is read. Its
// text is escaped, and report.css shows the classes that a page must style.
type HTML struct {
	Headline template.HTML
	Summary  template.HTML // the rest of the short answer, with the warnings
	Details  template.HTML // all else, and the notes
}

// summaryCharts is the most charts that fit on a printed first page.
const summaryCharts = 1

//go:embed finding.html
var findingLayout string

var findingTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("finding").Funcs(template.FuncMap{
		// Package chart escapes the text in its pictures.
		"wide":    func(c results.Chart) template.HTML { return template.HTML(chart.SVG(&c, chart.Wide)) },
		"narrow":  func(c results.Chart) template.HTML { return template.HTML(chart.SVG(&c, chart.Narrow)) },
		"classes": classes,
	}).Parse(findingLayout))
})

// Draw draws a finding, but for its title.
func Draw(f *results.Finding) (HTML, error) {
	short := f.Short()
	rest := &results.Finding{Details: f.Details, Notes: f.AllNotes()}
	kept := min(len(short.Charts), summaryCharts)
	short.Charts, rest.Charts = short.Charts[:kept], slices.Clone(short.Charts[kept:])
	for _, c := range f.Charts {
		if c.Detail {
			rest.Charts = append(rest.Charts, c)
		}
	}
	for _, t := range f.Tables {
		if t.Detail || t.Long {
			rest.Tables = append(rest.Tables, t)
		}
	}
	if len(short.Facts) < len(f.Facts) {
		rest.Facts = f.Facts
	}
	var failure error
	draw := func(part string, of *results.Finding) template.HTML {
		var text strings.Builder
		failure = errors.Join(failure, findingTemplate().ExecuteTemplate(&text, part, of))
		return template.HTML(text.String())
	}
	drawn := HTML{draw("headline", f), draw("summary", short), draw("details", rest)}
	return drawn, failure
}

// classes says how to set each column: as figures, short words or prose.
func classes(t results.Table) []string {
	const longestWords = 28
	var all []string
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		for len(all) < len(row) {
			all = append(all, "number")
		}
	}
	for _, row := range t.Rows {
		for i, cell := range row {
			switch {
			case i > 0 && display.IsFigure(cell):
			case len(cell) > longestWords:
				all[i] = "prose"
			case all[i] != "prose":
				all[i] = "words"
			}
		}
	}
	return all
}
