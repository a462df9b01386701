package results

// A Finding is what an experiment found, ready to be printed, drawn or made a
// page. It holds no timings, so the same games give the same bytes.
//
// Run folders store it under the names of its fields, and those of Table, Fact
// and Chart, so a field may be added but not renamed.
type Finding struct {
	Title    string   // such as "Corgi Butt, 2 players: mcts against greedy"
	Facts    []Fact   // what was played: rules, games, seed, digest
	Verdict  []string // the answer in plain sentences, the headline first
	Tables   []Table
	Charts   []Chart
	Notes    []string // how to read the result
	Warnings []string // why to doubt it
	// ExampleCells, if any, are the cells whose games the report should tell.
	ExampleCells []int `json:",omitempty"`
	Partial      bool  // set by the runner when games are missing

	// Data is the JSON summary, an object. The keys finding, partial, notes
	// and warnings are added to it from the fields above.
	Data any
	// Sheet is the CSV summary: a header, then rows of strings, numbers and nils.
	Sheet [][]any
}

// A Fact is one line about what was played.
type Fact struct{ Name, Value string }

// A Table is for people to read. Its first column names the row.
type Table struct {
	Title   string
	Columns []string
	Rows    [][]string
	// Long leaves the table out of the terminal. The report still has it.
	Long bool
}
