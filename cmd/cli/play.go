package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/cli/internal/human"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

type playFlags struct {
	outFlags
	game   gameFlags
	bots   botFlags
	format choice
}

func (a *app) playCommand() *cobra.Command {
	f := &playFlags{format: oneOf(display.Table, display.JSON)}
	cmd := &cobra.Command{
		Use:   "play",
		Short: "Play a game yourself, against any agents",
		Long: `Play a game yourself, against any agents.

The agents sit in the order given, and you are the agent human. Type a move or
its number, hint for advice from mcts, help, or quit. The game is saved as a
record that simulate replay reads.`,
		Example: `  simulate play --agents human,mcts
  simulate play --game kuhhandel --agents tracker,human,mcts,bluffer`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if !cmd.Flags().Changed("seed") {
				f.game.seed = seed(rand.Uint64N(1e9))
			}
			return a.play(cmd.Context(), f)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	f.game.register(flags)
	flags.Lookup("agents").Usage = "who plays, as `A,B,...` in the order of the seats (default: human,mcts)"
	flags.Lookup("seed").Usage, flags.Lookup("seed").DefValue = "the seed of all chance (default: a fresh one)", "0"
	f.bots.register(flags)
	flags.Var(&f.format, "format", "json prints the game's record, and moves the dialogue to standard error")
	f.register(flags, "where to save the game: a folder, or a new `path` that ends in .jsonl (default: runs)")
	return cmd
}

func (a *app) play(ctx context.Context, f *playFlags) (err error) {
	if err := f.check(); err != nil {
		return err
	}
	console := &human.Console{Out: a.stdout, Seed: uint64(f.game.seed), Terminal: term.IsTerminal(int(os.Stdin.Fd()))}
	if f.format.word == display.JSON {
		console.Out = a.stderr
	}
	catalog, err := f.bots.addTo(ctx, a.catalog)
	if err != nil {
		return err
	}
	if !hasAgent(catalog, human.Name) {
		catalog.AddAgent(console.Spec(a.stdin))
	}
	cell, err := seatPeople(catalog, &f.game)
	if err != nil {
		return err
	}
	session, err := sim.NewSession(ctx, catalog, &cell)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	console.Names = cell.Agents
	console.Adviser, _ = catalog.NewAgent(ctx, session.Game(), "mcts") // a catalog may lack it
	var file *os.File
	if !f.noSave {
		if file, err = createRecord(cmp.Or(f.out, "runs"), fmt.Sprintf("play-%s-%d", cell.Game, cell.Seed)); err != nil {
			return err
		}
	}

	welcome(console.Out, &cell)
	var row results.Row
	err = session.Run(0, &row)
	if errors.Is(err, human.ErrQuit) {
		fmt.Fprintln(console.Out, "The game stops here, unfinished.")
		err = nil
	}
	played := session.Record()
	if file != nil {
		if failed := errors.Join(display.Encoder(file).Encode(played), file.Close()); failed != nil {
			return errors.Join(err, failed)
		}
		a.say("Saved. To see it with all cards open: simulate replay %s", shell.Quote(file.Name()))
	}
	if f.format.word == display.JSON {
		err = errors.Join(err, display.Encoder(a.stdout).Encode(played))
	}
	return err
}

// seatPeople returns a cell with an entry for each seat. A person takes the
// first if none is named, and the other agents fill the spare ones in turn.
func seatPeople(catalog *sim.Catalog, g *gameFlags) (sim.Cell, error) {
	spec, err := g.setup()
	if err != nil {
		return sim.Cell{}, err
	}
	game, err := spec.Spec(catalog)
	if err != nil {
		return sim.Cell{}, err
	}
	isPerson := func(agent string) bool {
		name, _ := agents.Cut(agent)
		return usage.Fold(name) == human.Name
	}
	rivals := slices.DeleteFunc(slices.Clone(spec.Agents), isPerson)
	if len(rivals) == len(spec.Agents) {
		spec.Agents = slices.Insert(spec.Agents, 0, human.Name)
	}
	if len(rivals) == 0 {
		rivals = []string{"mcts"}
	}
	seats := cmp.Or(spec.Players, min(max(len(spec.Agents), game.MinSeats), game.MaxSeats))
	if _, err := game.Setup(seats, spec.Rules); err != nil {
		return sim.Cell{}, err
	}
	if len(spec.Agents) > seats {
		return sim.Cell{}, usage.Errorf("%s do not fit in %d seats", results.List(spec.Agents), seats)
	}
	for i := 0; len(spec.Agents) < seats; i++ {
		spec.Agents = append(spec.Agents, rivals[i%len(rivals)])
	}
	cell, err := spec.Cell(catalog)
	if err != nil {
		return sim.Cell{}, err
	}
	return *cell, nil
}

func welcome(out io.Writer, cell *sim.Cell) {
	fmt.Fprintf(out, "%s, seed %d. From seat 1: %s.\n", cell.Title, cell.Seed, strings.Join(cell.Agents, ", "))
	fmt.Fprintln(out, "Type a move or its number; or hint, help or quit.")
}

// createRecord makes the file for a game before it is played, so that no game
// is lost to a bad path. It never overwrites one.
func createRecord(out, name string) (*os.File, error) {
	folder, path := out, filepath.Join(out, name+".jsonl")
	named := slices.Contains([]string{".jsonl", ".json"}, usage.Fold(filepath.Ext(out)))
	if named {
		folder, path = filepath.Dir(out), out
	}
	err := os.MkdirAll(folder, 0o777)
	for n := 2; err == nil; n++ {
		var file *os.File
		if file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			return file, nil
		}
		if errors.Is(err, fs.ErrExist) && !named {
			path, err = filepath.Join(out, fmt.Sprintf("%s-%d.jsonl", name, n)), nil
		}
	}
	return nil, usage.Errorf("cannot save the game: %w. Give another --out, or --no-save", err)
}

func hasAgent(catalog *sim.Catalog, name string) bool {
	return slices.ContainsFunc(catalog.Games(), func(game *engine.Spec) bool {
		return slices.ContainsFunc(catalog.Agents(game), func(a agents.Spec) bool { return usage.Fold(a.Name) == name })
	})
}
