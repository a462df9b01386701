package results

import (
	"slices"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// A Finding is what an experiment found, ready to be printed, drawn or made a
// page. It holds no timings, so the same games give the same bytes.
//
// Its parts are either the short answer or details. The terminal shows details
// only when asked, and the report puts them after its first page.
//
// Run folders store it under the names of its fields, and those of Table, Fact
// and Chart, so a field may be added but not renamed.
type Finding struct {
	Title       string   // such as "Corgi Butt, 2 players: mcts against greedy"
	Facts       []Fact   // what was played: rules, games, seed, digest
	Verdict     []string // the answer in plain sentences, the headline first
	Details     []string `json:",omitempty"` // further sentences, which are details
	Tables      []Table
	Charts      []Chart
	Notes       []string // how to read the result
	DetailNotes []string `json:",omitempty"` // further notes, which are details
	Warnings    []string // why to doubt it; never a detail
	Steps       []Step   `json:",omitempty"` // what to do next, which each way in words itself
	Unfit       []string `json:",omitempty"` // set by Withhold
	// ExampleCells, if any, are the cells whose games the report should tell.
	ExampleCells []int `json:",omitempty"`
	Partial      bool  // set by the runner when games are missing

	// Data is the JSON summary: the numbers alone, whose Outcome stays zero. The keys finding, partial, notes,
	// warnings and unfit are added to it from the fields above, details included.
	Data any
	// Sheet is the CSV summary: a header, then rows of strings, numbers and nils.
	Sheet [][]any
}

// A Step is something to do next: a command, or an option to ask again with.
type Step = usage.Step

// A Fact is one line about what was played.
type Fact struct {
	Name, Value string
	Detail      bool `json:",omitempty"`
}

// A Table is for people to read. Its first column names the row.
type Table struct {
	Title   string
	Columns []string
	Rows    [][]string
	Detail  bool `json:",omitempty"`
	// Long marks a detail that is too large for a terminal, even when details
	// are asked for. The report has it, folded.
	Long bool
}

// Short returns the finding without its details.
func (f *Finding) Short() *Finding {
	short := *f
	short.Details, short.DetailNotes = nil, nil
	short.Facts = slices.DeleteFunc(slices.Clone(f.Facts), func(f Fact) bool { return f.Detail })
	short.Tables = slices.DeleteFunc(slices.Clone(f.Tables), func(t Table) bool { return t.Detail || t.Long })
	short.Charts = slices.DeleteFunc(slices.Clone(f.Charts), func(c Chart) bool { return c.Detail })
	return &short
}

// Withhold puts in place of the verdict the reasons for which the players are
// unfit to give one. Without any it does nothing.
func (f *Finding) Withhold(unfit []string) {
	for _, reason := range unfit {
		if !slices.Contains(f.Unfit, reason) {
			f.Unfit = append(f.Unfit, reason)
		}
	}
	if len(f.Unfit) > 0 {
		f.Verdict = append(slices.Clone(f.Unfit), "So no verdict is given, and the figures below describe these players only.")
		f.Details = nil
	}
}

// AllSentences returns the verdict and then its details.
func (f *Finding) AllSentences() []string { return slices.Concat(f.Verdict, f.Details) }

// AllNotes returns the notes and then those that are details.
func (f *Finding) AllNotes() []string { return slices.Concat(f.Notes, f.DetailNotes) }
