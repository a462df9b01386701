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
		Table: "A\\x1b[2J (partial)\n  seed  1\n\na <wins>.\n\nAgents\n  agent  win rate\n  柯基       7.5%\n  b         92.5%\n\nWarning: Few.\n",
		JSON:  "{\n  \"games\": 2,\n  \"finding\": \"a <wins>.\",\n  \"partial\": true,\n  \"notes\": [],\n  \"warnings\": [\n    \"Few.\"\n  ]\n}\n",
		CSV:   "'=1+1,' @x,\"a,b\",-0.00001,,3\n",
	} {
		var got strings.Builder
		if err := Write(&got, f, format); err != nil || got.String() != want {
			t.Errorf("%s: %v\n%s\nwant\n%s", format, err, &got, want)
		}
	}
}
