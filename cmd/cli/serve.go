package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/web"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// The default port is fixed, so that links to seats outlive a restart.
const defaultPort = 8470

type serveFlags struct {
	port, workers count
	lan, noOpen   bool
	runs          string
	bots          botFlags
}

func (a *app) serveCommand() *cobra.Command {
	f := &serveFlags{port: count{n: defaultPort, most: 65535}, workers: count{least: 1, most: experiments.MaxWorkers}}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Ask, play and playtest in a browser",
		Long: `Ask, play and playtest in a browser.

The app needs no network. It serves only this computer, unless --lan lets people
join a playtest from their phones. Games and answers are kept in the runs folder,
and go on where they were when the app is started again.`,
		Example: `  simulate serve
  simulate serve --lan`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.serve(cmd.Context(), f) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(&f.port, "port", "the port to listen on; 0 picks a free one")
	flags.BoolVar(&f.lan, "lan", false, "let phones on the local network take seats at a playtest")
	flags.BoolVar(&f.noOpen, "no-open", false, "do not open a browser")
	flags.StringVar(&f.runs, "runs", "runs", "the `folder` of runs and games")
	flags.Var(&f.workers, "workers", "games that a study plays at once (default: one a core)")
	f.bots.register(flags)
	return cmd
}

func (a *app) serve(ctx context.Context, f *serveFlags) (err error) {
	o := web.Options{
		Catalog: a.catalog, Bots: f.bots.bots, BotTimeout: time.Duration(f.bots.timeout),
		Runs: f.runs, Workers: int(f.workers.n), Log: a.stderr,
	}
	if f.runs == "" {
		return usage.Errorf("--runs is empty; give a folder, or leave it out")
	}
	host := "127.0.0.1"
	if f.lan {
		if o.LAN, err = web.LocalNetwork(); err != nil {
			return err
		}
		if host = "0.0.0.0"; len(o.LAN) == 0 {
			host = "127.0.0.1"
			a.say("Warning: this computer is on no network, so no phone can join.")
		}
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort(host, f.port.String()))
	if err != nil {
		return usage.Errorf("cannot serve on port %d: %w. If simulate serve is not running already, choose another --port", f.port.n, err)
	}
	server, err := web.New(o)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer server.Close()

	url := "http://127.0.0.1:" + strconv.Itoa(listener.Addr().(*net.TCPAddr).Port) + "/"
	fmt.Fprintln(a.stdout, url)
	if len(o.LAN) > 0 {
		a.say("Phones on this network can join a table that you open under Playtest.")
	}
	a.say("Games and answers are kept in %s. Ctrl-C stops the server.", f.runs)
	if !f.noOpen && openBrowser(url) != nil {
		a.say("Open that address in your browser.")
	}
	return server.Serve(ctx, listener)
}

func openBrowser(url string) error {
	cmd := exec.Command("xdg-open", url)
	switch runtime.GOOS {
	case "darwin":
		cmd = exec.Command("open", url)
	case "windows":
		cmd = exec.Command("rundll32", "url.dll,FileProtocolHandler", url)
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	go func() { _ = cmd.Wait() }() // the address is printed, should no browser appear
	return nil
}
