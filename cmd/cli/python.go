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

// runForPython runs a command whose input is empty, since Python has the real one.
func (a *app) runForPython(ctx context.Context, catalog *sim.Catalog, words []string, keywords python.Keywords, stdout io.Writer) error {
	if len(words) > 0 && words[0] == "python" {
		return usage.Errorf("the command python is for the package itself")
	}
	inner := &app{catalog: catalog, voice: python.Voice, python: keywords, stdin: strings.NewReader(""), stdout: stdout, stderr: a.stderr}
	return inner.execute(ctx, words)
}
