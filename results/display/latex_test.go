package display

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/results"
)

// hardTables are long, wide and oddly labelled. Each of their rows has a mark.
func hardTables() (f *results.Finding, marks int) {
	labels := []string{
		"bluffer:rate=0.5", "α-β Ω", "naïve Ærø ząb þ «x»", "柯基 🐕 бот", "\\end{table}%$#&{_^~\"`!`--", "[1]*", "e\u0301\u200b\x1b",
		strings.Repeat("W", 300), strings.Repeat("mcts:sims=100 ", 200), strings.Repeat("犬", 60),
	}
	mark := func() string {
		marks++
		return fmt.Sprint(770000 + marks)
	}
	f = &results.Finding{Title: strings.Join(labels, " against "), Verdict: labels}
	table := func(columns []string, rows int, row func(i int) []string) {
		t := results.Table{Title: labels[len(f.Tables)], Columns: append(columns, "mark")}
		for i := range rows {
			t.Rows = append(t.Rows, append(row(i), mark()))
		}
		f.Tables = append(f.Tables, t)
	}
	table([]string{"agent", "win rate", "95% interval", "mean score", "bluffs", "bluffs that pay", "that cost", "honest that pay"}, 2, func(int) []string {
		return []string{labels[0], "57.0%", "47.4% to 66.1%", "-10.1", "3.4%", "44.1%", "38.2%", "22.5%"}
	})
	table([]string{"bones", "mean"}, 600, func(i int) []string { return []string{fmt.Sprint(i), "1.5"} })
	table([]string{"agent", "among", "lead"}, len(labels), func(i int) []string { return []string{labels[i], labels[len(labels)-1-i], "-1.5 to 2.5"} })
	table(labels, 3, func(int) []string {
		return strings.Split(strings.Repeat(";-100.5% (-101.5% to -99.5%)", len(labels)), ";")[1:]
	})
	table(strings.Fields(strings.Repeat("12 ", 64)), 5, func(i int) []string { return strings.Fields(fmt.Sprint(i, ".mcts", strings.Repeat(" 51.2%*", 63))) })
	return f, marks
}

func TestLaTeXCompilesAndFitsThePage(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip(err)
	}
	f, marks := hardTables()
	var tables bytes.Buffer
	if err := Write(&tables, f, LaTeX); err != nil {
		t.Fatal(err)
	}
	for name, preamble := range map[string]string{
		"plain":       `\documentclass{article}`,
		"large":       `\documentclass[12pt]{article}\usepackage{booktabs}`,
		"two columns": `\documentclass[twocolumn]{article}\usepackage{graphicx}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			// The log lists all that is put on a page, a character a line.
			paper := preamble + `\tracingoutput=1 \showboxdepth=99 \showboxbreadth=9999 \begin{document}` + tables.String() + `\end{document}`
			if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(paper), 0o600); err != nil {
				t.Fatal(err)
			}
			tex := exec.CommandContext(t.Context(), "pdflatex", "-draftmode", "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex")
			tex.Dir = dir
			if out, err := tex.CombinedOutput(); err != nil {
				t.Fatalf("%v\n%s", err, out[max(len(out)-1500, 0):])
			}
			log, err := os.ReadFile(filepath.Join(dir, "paper.log"))
			if err != nil {
				t.Fatal(err)
			}
			var digits []byte
			for line := range bytes.Lines(log) {
				if bytes.HasPrefix(line, []byte("Overfull")) || bytes.Contains(line, []byte("Float too large")) || bytes.HasPrefix(line, []byte("Missing character")) {
					t.Errorf("%s", line)
				}
				if bytes.Contains(line, []byte(`\OT1/cmr`)) {
					digits = append(digits, line[len(line)-2])
				}
			}
			for i := range marks {
				if !bytes.Contains(digits, fmt.Append(nil, 770001+i)) {
					t.Fatalf("row %d is on no page", i+1)
				}
			}
		})
	}
}

func TestLaTeXSpellsLettersInASCII(t *testing.T) {
	if got, want := latex("αΩ é柯"), `$\alpha$$\Omega$ \'{e}\charorcode{67EF}`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	label := "mcts:sims=100:priors=off:values=off and more"
	if lines := wrapEms(label, 9); strings.ReplaceAll(label, " ", "") != strings.ReplaceAll(strings.Join(lines, ""), " ", "") || len(lines) != 3 {
		t.Errorf("the label wraps as %q", lines)
	}
}
