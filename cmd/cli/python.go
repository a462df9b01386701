package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/python"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

func (a *app) pythonCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "python",
		Short:  "Serve the Python package, which starts this command",
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// Serve reads in the background anyway, so it can do without a.stdin's slower reads.
			return python.Serve(cmd.Context(), a.catalog, os.Stdin, a.stdout, a.runForPython)
		},
	}
}

// runForPython runs a command line whose input is empty, since Python has the real one.
func (a *app) runForPython(ctx context.Context, catalog *sim.Catalog, args []string, workers int, stdout io.Writer) error {
	if len(args) > 0 && args[0] == "python" {
		return usage.Errorf("the command python is for the package itself")
	}
	inner := &app{catalog: catalog, stdin: strings.NewReader(""), stdout: stdout, stderr: a.stderr}
	if cmd, _, err := inner.root().Find(args); err == nil && workers > 0 && cmd.Flags().Lookup("workers") != nil {
		args = append(args, fmt.Sprint("--workers=", workers))
	}
	return inner.execute(ctx, args)
}
