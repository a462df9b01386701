package display

import (
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/results"
)

func TestFormats(t *testing.T) {
	f := &results.Finding{
		Title: "A\x1b[2J", Partial: true, Facts: []results.Fact{{Name: "seed", Value: "1"}},
		Verdict: []string{"a <wins>."}, Warnings: []string{"Few."},
		Tables: []results.Table{
			{Title: "Agents", Columns: []string{"agent", "win rate"}, Rows: [][]string{{"柯基", "7.5%"}, {"b", "92.5%"}}},
			{Title: "Only in the report", Long: true},
		},
		Data:  map[string]int{"games": 2},
		Sheet: [][]any{{"=1+1", " @x", "a,b", -0.00001, nil, 3}},
	}
	for format, want := range map[string]string{
		Table: "A\\x1b[2J (partial)\n\na <wins>.\n\nAgents\n  agent  win rate\n  柯基       7.5%\n  b         92.5%\n\n  seed  1\n\nWarning: Few.\n",
		JSON:  "{\n  \"games\": 2,\n  \"finding\": \"a <wins>.\",\n  \"partial\": true,\n  \"notes\": [],\n  \"warnings\": [\n    \"Few.\"\n  ]\n}\n",
		CSV:   "'=1+1,' @x,\"a,b\",-0.00001,,3\n",
	} {
		var got strings.Builder
		if err := Write(&got, f, format); err != nil || got.String() != want {
			t.Errorf("%s: %v\n%s\nwant\n%s", format, err, &got, want)
		}
	}
}

func TestDetailsAreLeftOutOfTheShortAnswerOnly(t *testing.T) {
	f := &results.Finding{
		Title: "title", Facts: []results.Fact{{Name: "seed", Value: "1"}, {Name: "digest", Value: "extra", Detail: true}},
		Verdict: []string{"Wins."}, Details: []string{"extra"}, Notes: []string{"Mind."}, DetailNotes: []string{"extra"},
		Tables: []results.Table{{Title: "extra", Columns: []string{"a"}, Detail: true}}, Data: map[string]int{"games": 2},
	}
	written := func(f *results.Finding, format string) string {
		var text strings.Builder
		if err := Write(&text, f, format); err != nil {
			t.Fatal(err)
		}
		return text.String()
	}
	if got := written(f.Short(), Table); got != "title\n\nWins.\n\n  seed  1\n\nNote: Mind.\n" {
		t.Errorf("the short answer is %q", got)
	}
	for format, want := range map[string]int{Table: 4, Markdown: 4, LaTeX: 4, JSON: 2} {
		if got := written(f, format); strings.Count(got, "extra") != want {
			t.Errorf("%s lacks details:\n%s", format, got)
		}
	}
}

func TestUnfitPlayersGetNoVerdict(t *testing.T) {
	f := &results.Finding{Verdict: []string{"a wins."}, Details: []string{"a wins big."}, Data: map[string]int{"games": 2}}
	f.Withhold([]string{"a is lost.", "a is lost."})
	var got strings.Builder
	if err := Write(&got, f, JSON); err != nil || strings.Contains(got.String(), "wins") ||
		!strings.Contains(got.String(), `"finding": "a is lost. So no verdict`) || !strings.Contains(got.String(), `"unfit": [`) {
		t.Errorf("%v\n%s", err, &got)
	}
}
