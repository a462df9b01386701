package display

import (
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/results"
)

func TestPaperFormatsKeepTextAsText(t *testing.T) {
	f := &results.Finding{
		Title: "a_b & c", Verdict: []string{"1. <b> wins\n\\end{document}"},
		Tables: []results.Table{
			{Title: "Agents", Columns: []string{"agent", "lead", "95% interval"}, Rows: [][]string{
				{`[x](y)|*_z_#2`, "-1.5*", "-2.0 to -1.0"}, {`\input{a}$^~--`, "+0.5"},
			}},
			{Title: "Pairs", Long: true, Columns: []string{"pair", "games"}, Rows: [][]string{{"p", "1,000"}}},
			{Title: "Glossary", Long: true, Columns: []string{"metric", "meaning"}, Rows: [][]string{{"moves", "how many"}}},
		},
	}
	for format, lines := range map[string][]string{
		Markdown: {
			`## a_b \& c`, `1\. \<b\> wins \\end{document}`, "| agent | lead | 95% interval |", "| :-- | --: | --: |",
			`| \[x\](y)\|\*\_z\_\#2 | -1.5\* | -2.0 to -1.0 |`, `| \\input{a}\$\^\~-- | +0.5 |  |`, "| p | 1,000 |",
		},
		LaTeX: {
			`% 1. <b> wins \end{document}`, `\caption{Agents. a\_b \& c}`, `\fitline{\begin{tabular}{lrr}`, `agent & lead & 95\% interval \\`,
			`{[}x{]}(y)\textbar{}{*}\_z\_\#2 & $-$1.5{*} & $-$2.0 to $-$1.0 \\`,
			`\textbackslash{}input\{a\}\$\textasciicircum{}\textasciitilde{}-{}- & +0.5 &  \\`, `p & 1,000 \\`,
		},
	} {
		var got strings.Builder
		if err := Write(&got, f, format); err != nil || strings.Contains(got.String(), "Glossary") {
			t.Errorf("%s: %v\n%s", format, err, &got)
		}
		for _, line := range lines {
			if !strings.Contains("\n"+got.String(), "\n"+line+"\n") {
				t.Errorf("%s lacks the line\n%s\nin\n%s", format, line, &got)
			}
		}
	}
}
