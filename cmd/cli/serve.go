package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os/exec"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bluffsim/bluffsim/cmd/internal/web"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

type serveOptions struct {
	// The default port is fixed, so that links to seats outlive a restart.
	Port   *int   `option:"port" default:"8470" range:"0..65535" help:"the port to listen on; 0 picks a free one"`
	LAN    bool   `option:"lan" help:"let phones on the local network take seats at a playtest"`
	NoOpen bool   `option:"no-open" help:"do not open a browser"`
	Runs   string `option:"runs,path" default:"runs" as:"FOLDER" help:"the folder of runs and games"`
}

func (a *app) serveCommand() *cobra.Command {
	f := new(serveOptions)
	return a.command(&cobra.Command{
		Use:   "serve",
		Short: "Ask, play and playtest in a browser",
		Long: `Ask, play and playtest in a browser.

The app needs no network. It serves only this computer, unless --lan lets people
join a playtest from their phones. Games and answers are kept in the runs folder,
and go on where they were when the app is started again.`,
		Example: `  simulate serve
  simulate serve --lan`,
	}, func(ctx context.Context, _ []string) error { return a.serve(ctx, f) }, option.Of(f), a.shared("workers", "bot", "bot-timeout"))
}

func (a *app) serve(ctx context.Context, f *serveOptions) (err error) {
	if err := option.Of(f).Complete(); err != nil {
		return err
	}
	o := web.Options{Catalog: a.catalog, Bots: a.Bots, BotTimeout: a.BotTimeout, Runs: f.Runs, Workers: a.Workers, Log: a.stderr}
	host := "127.0.0.1"
	if f.LAN {
		if o.LAN, err = web.LocalNetwork(); err != nil {
			return err
		}
		if host = "0.0.0.0"; len(o.LAN) == 0 {
			host = "127.0.0.1"
			a.say("Warning: this computer is on no network, so no phone can join.")
		}
	}
	listener, err := net.Listen("tcp4", net.JoinHostPort(host, strconv.Itoa(*f.Port)))
	if err != nil {
		return usage.Errorf("cannot serve on port %d: %w. If simulate serve is not running already, choose another --port", *f.Port, err)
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
	a.say("Games and answers are kept in %s. Ctrl-C stops the server.", f.Runs)
	if !f.NoOpen && openBrowser(url) != nil {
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
