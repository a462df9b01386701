package display

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/results"
)

// The tables need no package, so they can neither be scaled nor run over a page.
// They are cut to fit LaTeX's article class, at any of its sizes of type.
const (
	pageEms   = 32.0 // the width of a line
	smallEms  = 37.0 // the same in \footnotesize
	columnGap = 1.2  // in ems; \tabcolsep is half of it
	pageLines = 28   // of a table's rows, below its caption and heading
	// A caption or a heading is cut short past these, so that the rows have room.
	captionEms, headingLines = 110, 4
	// LaTeX holds back only 18 floats, or 52 in later versions.
	floatsHeld = 16
)

const latexMacros = `
% The rules are those of booktabs, if it is loaded. With graphicx, a table shrinks to
% fit a narrow column. A character that the font lacks is shown by its code.
\providecommand{\toprule}{\hline}
\providecommand{\midrule}{\hline}
\providecommand{\bottomrule}{\hline}
\providecommand{\fitline}[1]{\sbox0{#1}\ifdefined\resizebox\ifdim\wd0>\linewidth\sbox0{\resizebox{\linewidth}{!}{#1}}\fi\fi\usebox0}
\protected\def\charorcode#1{\ifnum0\ifdefined\Umathcode\iffontchar\font"#1 1\fi\fi>0 \char"#1\relax\else[U+#1]\fi}
`

// writeLaTeX writes table floats. All else is comments.
func writeLaTeX(b *bytes.Buffer, f *results.Finding) {
	comments := func(prefix string, sentences ...string) {
		for _, sentence := range sentences {
			fmt.Fprintf(b, "%% %s%s\n", prefix, Printable(sentence))
		}
	}
	comments("", title(f))
	for _, fact := range f.Facts {
		comments("", fact.Name+": "+fact.Value)
	}
	comments("", f.AllSentences()...)
	comments("Note: ", f.AllNotes()...)
	comments("Warning: ", f.Warnings...)
	b.WriteString(latexMacros)
	floats := 0
	for _, t := range paperTables(f) {
		caption := strings.TrimSuffix(title(f), ".")
		if t.Title != "" {
			caption = t.Title + ". " + caption
		}
		caption = latexCaption(caption)
		for n, part := range fitPage(t) {
			if floats++; floats%floatsHeld == 0 {
				b.WriteString("\n\\clearpage\n")
			}
			if n == 1 {
				caption += " (continued)"
			}
			part.write(b, caption)
		}
	}
}

// A float is as much of a table as fits on a page, as lines of plain text.
type float struct {
	columns        []column
	heading, lines [][]string
}

// A column is one of a table, with the width that it is set in.
type column struct {
	cells   []string // the heading first
	figures bool
	ems     float64
}

func totalEms(columns []column) (total float64) {
	for _, c := range columns {
		total += c.ems + columnGap
	}
	return total
}

func (f float) write(b *bytes.Buffer, caption string) {
	align, size := "", ""
	for _, c := range f.columns {
		align += map[bool]string{false: "l", true: "r"}[c.figures]
	}
	if totalEms(f.columns) > pageEms {
		size = "\\footnotesize\\setlength{\\tabcolsep}{0.6em}\n"
	}
	fmt.Fprintf(b, "\n\\begin{table}\n\\centering\n\\caption{%s}\n%s\\fitline{\\begin{tabular}{%s}\n\\toprule\n", caption, size, align)
	for i, line := range slices.Concat(f.heading, f.lines) {
		cells := make([]string, len(line))
		for j, cell := range line {
			if IsFigure(cell) {
				cell = minus.ReplaceAllString(cell, "$1−$2")
			}
			cells[j] = latex(cell)
		}
		fmt.Fprintf(b, "%s \\\\\n", strings.Join(cells, " & "))
		if i == len(f.heading)-1 {
			b.WriteString("\\midrule\n")
		}
	}
	b.WriteString("\\bottomrule\n\\end{tabular}}\n\\end{table}\n")
}

var minus = regexp.MustCompile(`(^|[ (])-(\d)`)

// fitPage cuts a table into floats, first across and then down.
func fitPage(t results.Table) (floats []float) {
	for _, columns := range splitColumns(narrowed(t)) {
		heading := wrapRow(columns, 0)
		heading = heading[:min(len(heading), headingLines)]
		floats = append(floats, float{columns: columns, heading: heading})
		for row := range len(t.Rows) {
			lines := wrapRow(columns, row+1)
			for i, line := range lines {
				// A row stays on one page unless it is longer than a page.
				if held := len(floats[len(floats)-1].lines); held == pageLines || i == 0 && held > 0 && held+len(lines) > pageLines {
					floats = append(floats, float{columns: columns, heading: heading})
				}
				last := &floats[len(floats)-1]
				last.lines = append(last.lines, line)
			}
		}
	}
	return floats
}

// narrowed returns a table's columns. If they are too wide, their headings wrap, and
// if that is not enough their words too.
func narrowed(t results.Table) []column {
	const leastHeading, leastWords, mostFigure = 4.5, 9.0, 18.0
	rows := fullRows(t, Printable)
	var columns []column
	var unwrapped, least []float64
	for i, isFigure := range figureColumns(t) {
		c, body := column{figures: isFigure}, 0.0
		for r, row := range rows {
			if c.cells = append(c.cells, row[i]); r > 0 {
				body = max(body, ems(row[i]))
			}
		}
		c.ems = min(max(body, ems(c.cells[0])), smallEms)
		heading, wrapped := max(min(c.ems, leastHeading), min(ems(c.cells[0])/(headingLines-1), leastWords)), min(body, leastWords)
		if isFigure {
			wrapped = min(body, mostFigure)
		}
		columns, unwrapped, least = append(columns, c), append(unwrapped, max(heading, body)), append(least, max(heading, wrapped))
	}
	shrink(columns, unwrapped)
	shrink(columns, least)
	return columns
}

// shrink takes from the column with the most to spare until all fit, or none can give.
func shrink(columns []column, least []float64) {
	spare := make([]float64, len(columns))
	for totalEms(columns) > smallEms {
		for i, c := range columns {
			spare[i] = c.ems - least[i]
		}
		most := slices.Max(spare)
		if most < 0.001 {
			return
		}
		columns[slices.Index(spare, most)].ems -= min(most, 0.5)
	}
}

// splitColumns shares out the columns of a table that is too wide. Each part
// starts with the first column or, if that does not tell the rows apart, their numbers.
func splitColumns(columns []column) (parts [][]column) {
	if totalEms(columns) <= smallEms {
		return [][]column{columns}
	}
	key, rest := columns[0], columns[1:]
	if names := slices.Sorted(slices.Values(key.cells)); len(slices.Compact(names)) < len(key.cells) {
		key, rest = column{cells: []string{"row"}, figures: true, ems: 3}, columns
		for row := 1; row < len(columns[0].cells); row++ {
			key.cells = append(key.cells, strconv.Itoa(row))
		}
	}
	for _, c := range rest {
		if len(parts) == 0 || totalEms(parts[len(parts)-1])+c.ems+columnGap > smallEms {
			parts = append(parts, []column{key})
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], c)
	}
	return parts
}

// wrapRow returns the lines that one row takes.
func wrapRow(columns []column, row int) [][]string {
	lines := [][]string{make([]string, len(columns))}
	for i, c := range columns {
		for n, text := range wrapEms(c.cells[row], c.ems) {
			if n == len(lines) {
				lines = append(lines, make([]string, len(columns)))
			}
			lines[n][i] = text
		}
	}
	return lines
}

// wrapEms breaks text into lines, after a space or a sign if there is one.
func wrapEms(text string, width float64) (lines []string) {
	start, soft, used := 0, 0, 0.0
	for i, r := range text {
		if used += ems(string(r)); used > width+0.01 && i > start {
			if soft <= start || r == ' ' {
				soft = i
			}
			lines, start = append(lines, strings.TrimSpace(text[start:soft])), soft
			used = ems(text[start:i] + string(r))
		}
		if strings.ContainsRune(" :,=_/", r) {
			soft = i + 1
		}
	}
	return append(lines, strings.TrimSpace(text[start:]))
}

// latexCaption lets a line break inside a long label.
func latexCaption(caption string) string {
	if parts := wrapEms(Printable(caption), captionEms); len(parts) > 1 {
		caption = parts[0] + "…"
	}
	var words []string
	for word := range strings.FieldsSeq(Printable(caption)) {
		pieces := wrapEms(word, pageEms/3)
		for i := range pieces {
			pieces[i] = latex(pieces[i])
		}
		words = append(words, strings.Join(pieces, `\hfil\penalty0\hfilneg{}`))
	}
	return strings.Join(words, " ")
}
