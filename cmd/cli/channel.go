package cli

import (
	"context"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/python"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

func (a *app) channelCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "channel",
		Short:  "Serve the Python package, which starts this command",
		Hidden: true,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// The channel reads in the background anyway, so it can do without a.stdin's slower reads.
			return python.Serve(cmd.Context(), a.catalog, os.Stdin, a.stdout, a.runForPython)
		},
	}
}

// runForPython runs a command line whose input is empty, since the channel has the real one.
func (a *app) runForPython(ctx context.Context, catalog *sim.Catalog, args []string, stdout io.Writer) error {
	if len(args) > 0 && args[0] == "channel" {
		return usage.Errorf("a channel cannot be opened inside another")
	}
	inner := &app{catalog: catalog, stdin: strings.NewReader(""), stdout: stdout, stderr: a.stderr}
	return inner.execute(ctx, args)
}
