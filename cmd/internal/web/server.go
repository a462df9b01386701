// Package web is the app behind simulate serve. It fills Configs, steps
// Sessions and draws what they return, and has no rule or statistic of its own.
//
// Pages are drawn on the server. The scripts in static only pace the frames of
// a game and swap them into the page.
package web

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"path/filepath"
	"runtime"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/sim"
)

// Options set a server up.
type Options struct {
	Catalog *sim.Catalog
	// Bots are defined as NAME=COMMAND. Only the command line can name a program.
	Bots       []string
	BotTimeout time.Duration
	Runs       string // the folder of runs, which also holds the tables
	Workers    int    // for studies; 0 is one a core
	// LAN holds this computer's addresses on the local network, by which guests
	// may come. With none, only this computer is served.
	LAN []netip.Addr
	Log io.Writer
}

// A Server is the app. It must be closed.
type Server struct {
	Options
	catalog  *sim.Catalog // with the bots
	stopBots func()
	mine     *mygames.Folder
	tables   *live.Store
	queue    *ask.Queue
	analyses recent[*analysis]
	checks   recent[verdict]
	found    recent[*experiments.Game]
	handler  http.Handler
}

// New returns the app, which goes on with the games and studies in the runs folder.
func New(o Options) (_ *Server, err error) {
	o.Workers = cmp.Or(o.Workers, min(runtime.GOMAXPROCS(0), experiments.MaxWorkers))
	ctx, stopBots := context.WithCancel(context.Background())
	s := &Server{Options: o, stopBots: stopBots}
	if s.catalog, err = o.Catalog.WithBots(ctx, o.BotTimeout, o.Bots...); err == nil {
		s.mine = mygames.Open(o.Runs, s.catalog)
		s.tables, err = live.Open(s.catalog, s.game, filepath.Join(o.Runs, "tables"))
	}
	if err != nil {
		stopBots()
		return nil, err
	}
	for _, err := range s.tables.Damaged {
		fmt.Fprintf(o.Log, "A saved game is left out: %v\n", err)
	}
	if s.queue, err = ask.OpenQueue(o.Runs, s.work); err != nil {
		fmt.Fprintf(o.Log, "The studies that were waiting are left out: %v\n", err)
	}
	s.handler = s.guard(s.routes())
	return s, nil
}

func (s *Server) routes() *http.ServeMux {
	mux := http.NewServeMux()
	anyone := func(pattern string, h handler) { mux.Handle(pattern, s.handle(h)) }
	owner := func(pattern string, h handler) { anyone(pattern, ownerOnly(h)) }

	mux.Handle("GET /static/", staticFiles())
	anyone("GET /join/{invite}", s.invited(s.joinPage))
	anyone("POST /join/{invite}", s.invited(s.join))
	anyone("GET /seat/{token}", s.seated(s.tablePage))
	anyone("GET /seat/{token}/next", s.seated(s.nextFrame))
	anyone("POST /seat/{token}/move", s.seated(s.move))
	anyone("POST /seat/{token}/retry", s.seated(s.retry))
	anyone("GET /seat/{token}/review", s.seated(s.reviewTable))
	anyone("GET /seat/{token}/rules", s.seated(tableRules))

	owner("GET /{$}", s.home)
	s.askRoutes(owner)
	owner("GET /mine", s.myGamesPage)
	owner("POST /mine", s.myGamesPage)
	owner("GET /mine/{name}", s.editorPage)
	owner("POST /mine/{name}", s.saveGame)
	owner("GET /mine/{name}/check", s.checkGame)
	owner("GET /mine/{name}/versions", s.versionsPage)
	owner("POST /mine/{name}/{action}", s.versionAction)
	owner("GET /rules", s.rulesPage)
	owner("GET /play", s.newTablePage)
	owner("POST /play", s.newTablePage)
	owner("GET /playtest", s.newTablePage)
	owner("POST /playtest", s.newTablePage)
	owner("GET /games", s.gamesPage)
	owner("GET /tables/{id}", s.hosted(s.tablePage))
	owner("GET /tables/{id}/next", s.hosted(s.nextFrame))
	owner("GET /tables/{id}/review", s.hosted(s.reviewTable))
	owner("GET /tables/{id}/record", s.hosted(s.downloadRecord))
	owner("GET /tables/{id}/rules", s.hosted(tableRules))
	owner("GET /tables/{id}/guide", s.hosted(s.guide))
	owner("GET /tables/{id}/seats", s.hosted(s.seatsPage))
	owner("GET /tables/{id}/seats/{seat}", s.hosted(s.seatCodePage))
	owner("POST /tables/{id}/{action}", s.hosted(s.hostAction))
	owner("GET /records/{file}", s.recordsPage)
	owner("GET /records/{file}/{line}", s.reviewRecord)
	owner("/", func(http.ResponseWriter, *http.Request) error { return errNoPage })
	return mux
}

// ServeHTTP answers one request.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) { s.handler.ServeHTTP(w, r) }

// Serve answers requests until ctx is done.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	// A study keeps a thread busy on every core. With threads to spare, a move
	// is woken by the system at once and does not queue behind those.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2))
	server := &http.Server{
		Handler: s, ReadHeaderTimeout: 10 * time.Second, ReadTimeout: time.Minute,
		IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	// Every move is saved before it is answered, so there is nothing to wait for.
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(l); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// Close stops the agents and any study. Both can go on later.
func (s *Server) Close() {
	s.queue.Close()
	s.tables.Close()
	s.stopBots()
}
