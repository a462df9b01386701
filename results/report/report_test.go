package report

import (
	"context"
	"encoding/json"
	"html"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/results"
)

const markup = `</title></svg><img src=x><script>1</script>"'&`

// sample has a label in every place that takes text, and more than a phone has room for.
func sample(label string) Page {
	long, e := strings.Repeat("unbroken", 25), results.NewEstimate(0.6, 0.58, 0.62)
	table := results.Table{Title: label, Columns: []string{label, "win rate", "95% interval", "note"}, Rows: [][]string{
		{label, "60.0%", "58.0% to 62.0%", long}, {"short"}, {"a", "row", "with", "more", "cells"},
	}}
	folded := table
	folded.Long = true
	axis := results.Axis{Label: label, Names: []string{label}}
	return Page{
		Finding: &results.Finding{
			Title: label, Partial: true, Verdict: []string{label, long}, Warnings: []string{label, long}, Notes: []string{label, long},
			Facts: []results.Fact{{Name: label, Value: long}}, Tables: []results.Table{table, folded},
			Charts: []results.Chart{
				{Title: label, Note: long, Bars: []results.Bar{{Label: label, Estimate: e}}, Marks: []results.Mark{{Label: label, From: 0.5}}},
				{Title: label, X: axis, Y: axis, Heat: &results.Heat{Cells: [][]results.HeatCell{{{Value: 1, Text: label}}}}},
			},
		},
		Command: []string{"--agents", "mcts:as=" + label, "--out", long}, Version: label,
		Examples: []Example{{Title: label, Lines: []string{label, "", long}}},
	}
}

func written(t *testing.T, p Page) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, p); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestLabelsAddNoMarkup(t *testing.T) {
	tags := regexp.MustCompile(`<(/?\w+)`)
	kinds := func(page string) []string {
		return slices.Compact(slices.Sorted(slices.Values(tags.FindAllString(page, -1))))
	}
	page := written(t, sample(markup))
	if got, want := kinds(page), kinds(written(t, sample("mcts"))); !slices.Equal(got, want) || strings.Count(page, "</svg>") != 4 {
		t.Errorf("the page has the tags %v, want %v", got, want)
	}
	if page != written(t, sample(markup)) {
		t.Error("the page differs when written again")
	}
}

func TestEmptySectionsAreLeftOut(t *testing.T) {
	page := written(t, Page{Finding: &results.Finding{Title: "A match", Verdict: []string{"No game was finished."}}})
	if !strings.HasPrefix(page, "<!DOCTYPE html>") || !strings.Contains(page, "No game was finished.") || strings.Contains(page, "<h2>") {
		t.Error(page)
	}
}

func TestRounds(t *testing.T) {
	if got := rounds([]string{"", "a", "b", "", "", "c", ""}); !reflect.DeepEqual(got, [][]string{{"a", "b"}, {"c"}}) {
		t.Error(got)
	}
}

// probe shows the report in frames as wide as a small phone, a tablet and a
// laptop. The report forbids scripts, so it is measured from outside.
const probe = `<!DOCTYPE html><meta charset="utf-8">
<iframe width="320" srcdoc="PAGE"></iframe><iframe width="640" srcdoc="PAGE"></iframe><iframe width="1200" srcdoc="PAGE"></iframe>
<script>
onload = () => document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const folded = all("details:not([open]) table").length;
  all("details").forEach(d => d.open = true);
  const charts = all("svg").filter(svg => svg.getBoundingClientRect().width > 0);
  return {
    Width: +frame.width, Folded: folded, Charts: charts.length,
    Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    Scale: Math.min(...charts.map(svg => svg.getScreenCTM().a)),
    Loads: frame.contentWindow.performance.getEntriesByType("resource").length +
      all("script, link, img, iframe, [src], [*|href]").length + /url\(|@import/.test(all("style").map(s => s.textContent)),
    Labels: ["title", "h1", ".headline", ".note li", "td", ".facts dt", "svg title", ".game li"].map(s => all(s)[0].textContent),
    Command: all("pre")[0].innerText,
  };
}));
</script>`

func TestInABrowser(t *testing.T) {
	var views []struct {
		Width, Folded, Charts, Overflow, Loads int
		Scale                                  float64
		Labels                                 []string
		Command                                string
	}
	body := browse(t, strings.ReplaceAll(probe, "PAGE", html.EscapeString(written(t, sample(markup)))))
	if err := json.Unmarshal([]byte(body), &views); err != nil || len(views) != 3 {
		t.Fatalf("%v in %.500s", err, body)
	}
	for _, v := range views {
		if v.Overflow > 0 || v.Loads > 0 || v.Folded != 1 || v.Charts != 2 {
			t.Errorf("want no overflow, no loads, 1 folded table and 2 charts: %+v", v)
		}
		if v.Scale < 0.8 {
			t.Errorf("at %d pixels, charts shrink to %.2f of their size", v.Width, v.Scale)
		}
		if len(v.Labels) == 0 || slices.ContainsFunc(v.Labels, func(label string) bool { return label != markup }) {
			t.Errorf("the label reads %q", v.Labels)
		}
		if want := `simulate --agents 'mcts:as=</title></svg><img src=x><script>1</script>"'\''&' --out unbroken`; !strings.HasPrefix(v.Command, want) {
			t.Errorf("the command reads %q", v.Command)
		}
	}
}

// browse opens a page in headless Chromium, and returns the text of its body.
func browse(t *testing.T, page string) string {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("BLUFFSIM_REQUIRE_TOOLS") == "1" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("chromium is not installed")
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "page.html")
	if err := os.WriteFile(path, []byte(page), 0o600); err != nil {
		t.Fatal(err)
	}
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--hide-scrollbars", "--user-data-dir=" + filepath.Join(dir, "profile"), "--dump-dom",
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // it refuses to start as root otherwise
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}
	cmd := exec.CommandContext(ctx, chromium, append(args, address.String())...)
	var log strings.Builder
	cmd.Stderr, cmd.WaitDelay = &log, 10*time.Second
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &log)
	}
	_, body, _ := strings.Cut(string(out), "<body>")
	body, _, _ = strings.Cut(body, "</body>")
	return html.UnescapeString(body)
}

func TestDetailsFollowTheFirstPage(t *testing.T) {
	bars := []results.Bar{{Label: "a"}}
	page := written(t, Page{Finding: &results.Finding{
		Verdict: []string{"first-1", "first-2"}, Warnings: []string{"first-3"}, Details: []string{"later-1"},
		Notes: []string{"later-2"}, DetailNotes: []string{"later-3"},
		Facts:  []results.Fact{{Name: "first-4"}, {Name: "later-4", Detail: true}},
		Tables: []results.Table{{Title: "later-5", Detail: true}, {Title: "first-5"}, {Title: "later-6", Long: true}},
		Charts: []results.Chart{{Title: "later-7", Bars: bars, Detail: true}, {Title: "first-6", Bars: bars}, {Title: "later-8", Bars: bars}},
	}})
	first, later, _ := strings.Cut(page, "</section>")
	count := func(text, kind string) int {
		return len(slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(kind+`-\d`).FindAllString(text, -1)))))
	}
	if count(first, "first") != 6 || count(first, "later") != 0 || count(later, "later") != 8 {
		t.Error(page)
	}
}
