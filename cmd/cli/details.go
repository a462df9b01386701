package cli

import (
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
	return f.Short()
}
