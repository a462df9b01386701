package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// detailsFlag adds --details. Each command has its own, rather than one that
// is inherited, so that a study can set it.
func (a *app) detailsFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.details, "details", false, "also print the figures that the short answer leaves out")
}

// asked returns as much of a finding as was asked for. The formats for scripts
// and papers always have all of it.
func (a *app) asked(f *results.Finding, format *choice) *results.Finding {
	if a.details || format.word != display.Table {
		return f
	}
	short := f.Short()
	if len(f.Details) > 0 || slices.ContainsFunc(f.Tables, func(t results.Table) bool { return t.Detail && !t.Long }) {
		short.Notes = append(slices.Clip(short.Notes), "--details shows more figures.")
	}
	return short
}
