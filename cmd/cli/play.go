package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/internal/terminal"
	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim"
)

type playOptions struct {
	sim.Setup `only:"game,players,rule,agents,seed" agents:"who plays, in the order of the seats (default: human,mcts)" seed:"the seed of all chance (default: a fresh one)"`
	Format    string `option:"format" choices:"table,json" help:"json prints the game's record, and moves the dialogue to standard error"`
	Out       string `option:"out,path" as:"PATH" help:"where to save the game: a folder, or a new file whose name ends in .jsonl (default: runs)"`
}

func (a *app) playCommand() *cobra.Command {
	var o playOptions
	return a.command(&cobra.Command{
		Use:   "play",
		Short: "Play a game yourself, against any agents",
		Long: `Play a game yourself, against any agents.

The agents sit in the order given, and you are the agent human. Type a move or
its number, hint for advice from mcts, help, or quit. The game is saved as a
record that simulate replay reads.`,
		Example: `  simulate play --agents human,mcts
  simulate play --game kuhhandel --agents tracker,human,mcts,bluffer`,
	}, func(ctx context.Context, _ []string) error { return a.play(ctx, &o) }, option.Of(&o), a.shared("no-save", "bot", "bot-timeout"))
}

func (a *app) play(ctx context.Context, o *playOptions) (err error) {
	files := new(inputs.Set) // so that an edit in mid-game changes nothing
	defer files.Close()
	catalog, err := a.catalog.WithFiles(files).WithBots(ctx, a.BotTimeout, a.Bots...)
	if err != nil {
		return err
	}
	o.Seed = cmp.Or(o.Seed, new(rand.Uint64N(1e9)))
	cell, err := seatPeople(catalog, o.Setup)
	if err != nil {
		return err
	}
	session, err := sim.NewSession(ctx, catalog, cell)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, session.Close()) }()
	if err := session.Start(0, 0); err != nil {
		return err
	}
	game := &terminalGame{app: a, cell: cell, session: session, console: &terminal.Console{
		In: a.stdin, Out: a.stdout, Game: session.Game(), Names: cell.Agents, People: session.Outside(),
		Seed: cell.Seed, Terminal: term.IsTerminal(int(os.Stdin.Fd())), NoEscapes: a.noEscapes,
	}}
	if o.Format == display.JSON {
		game.console.Out = a.stderr
	}
	game.console.Adviser = sync.OnceValues(func() (agents.Agent, error) { return catalog.NewAgent(ctx, session.Game(), "mcts") })
	if !a.NoSave {
		if err := game.create(cmp.Or(o.Out, "runs")); err != nil {
			return err
		}
	}

	welcome(game.console.Out, cell)
	if err = game.play(); errors.Is(err, terminal.ErrQuit) {
		fmt.Fprintln(game.console.Out, "The game stops here, unfinished.")
		err = nil
	}
	err = errors.Join(err, game.saveLast())
	if o.Format == display.JSON {
		err = errors.Join(err, display.Encoder(a.stdout).Encode(game.record()))
	}
	return err
}

// seatPeople returns a cell with an entry for each seat. A person takes the
// first if none is named, and the other agents fill the spare ones in turn.
func seatPeople(catalog *sim.Catalog, spec sim.Setup) (*sim.Cell, error) {
	game, err := spec.Spec(catalog)
	if err != nil {
		return nil, err
	}
	isPerson := func(agent string) bool {
		name, _ := agents.Cut(agent)
		return usage.Fold(name) == sim.Human
	}
	rivals := slices.DeleteFunc(slices.Clone(spec.Agents), isPerson)
	if len(rivals) == len(spec.Agents) {
		spec.Agents = slices.Insert(spec.Agents, 0, sim.Human)
	}
	if len(rivals) == 0 {
		rivals = []string{"mcts"}
	}
	seats := cmp.Or(spec.Players, min(max(len(spec.Agents), game.MinSeats), game.MaxSeats))
	if _, err := game.Setup(seats, spec.Rules); err != nil {
		return nil, err
	}
	if len(spec.Agents) > seats {
		return nil, usage.Errorf("%s do not fit in %d seats", results.List(spec.Agents), seats)
	}
	for i := 0; len(spec.Agents) < seats; i++ {
		spec.Agents = append(spec.Agents, rivals[i%len(rivals)])
	}
	return spec.Cell(catalog)
}

func welcome(out io.Writer, cell *sim.Cell) {
	fmt.Fprintf(out, "%s, seed %d. From seat 1: %s.\n", cell.Title, cell.Seed, strings.Join(cell.Agents, ", "))
	fmt.Fprintln(out, "Type a move or its number; or hint, help or quit.")
}
