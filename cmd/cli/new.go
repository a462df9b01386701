package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/engine/gamefile"
	shipped "github.com/bluffsim/bluffsim/engine/games"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results/display"
)

func (a *app) newCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "new FILE.star",
		Short: "Write a game file to edit: a small one with comments, or a game that you know",
		Example: `  simulate new mine.star
  simulate new expansion.star --from corgi-butt`,
		Args: cobra.ExactArgs(1),
	}
	var o struct {
		From   string `option:"from" as:"GAME"`
		Format string `option:"format" choices:"table,json" help:"say what was written in words, or as JSON"`
	}
	options := option.Of(&o)
	options.Find("from").Help = "the game to start from: " + strings.Join(shipped.Names(), ", ") + " (default " + shipped.Blank + ")"
	return a.command(cmd, func(_ context.Context, args []string) error {
		o.From = cmp.Or(o.From, shipped.Blank)
		path := args[0]
		source, err := shipped.Source(o.From)
		if err != nil {
			return err
		}
		if err := writeNewGame(path, source); err != nil {
			return err
		}
		if o.Format == display.JSON {
			return display.Encoder(a.stdout).Encode(map[string]string{"file": path, "from": usage.Fold(o.From)})
		}
		_, err = fmt.Fprintf(a.stdout, "Wrote %s. Edit it, and then:\n  simulate check --game %s\n  simulate play --game %[2]s --agents human,random\n", path, shell.Quote(path))
		return err
	}, options)
}

// writeNewGame never replaces a file.
func writeNewGame(path string, source []byte) error {
	if !strings.EqualFold(filepath.Ext(path), gamefile.Extension) {
		return usage.Errorf("a game file's name ends in %s, as in %s", gamefile.Extension, usage.Quote(path+gamefile.Extension))
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return usage.Errorf("%s is there already; choose another name", usage.Quote(path))
	} else if err != nil {
		return usage.Errorf("cannot write the game: %w", err)
	}
	_, err = file.Write(source)
	return errors.Join(err, file.Close())
}
