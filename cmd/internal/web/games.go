package web

import (
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// longestList is how many rows of games or runs a page has.
const longestList = 200

// A gameRow is one game in a list.
type gameRow struct {
	ID, Link   string
	Title, Art string
	Version    string // of one of the owner's games
	Who, State string
	When       time.Time
	Playtest   bool
	LeftOut    bool
}

// tableRows lists the tables that are open, or those that are not.
func (s *Server) tableRows(open bool) (rows []gameRow) {
	for _, t := range s.tables.Tables() {
		now := t.Now()
		if now.Open() != open || len(rows) == longestList {
			continue
		}
		row := gameRow{
			ID: t.ID, Link: ownPlace(t), Title: title(t.Game.Spec), Art: scene.ThemeOf(t.Game).Emblem, Version: mygames.VersionOf(t.Game.Spec.Name),
			When: now.Updated, Playtest: t.Invite != "", LeftOut: now.LeftOut,
		}
		var names, winners []string
		for seat, who := range players(now) {
			if names = append(names, who.Name); who.Agent != "" {
				names[seat] += " (" + who.Agent + ")"
			}
			if now.Winners.Has(engine.Seat(seat)) {
				winners = append(winners, who.Name)
			}
		}
		row.Who = strings.Join(names, ", ")
		row.State = map[live.Stage]string{
			live.Waiting: "Waiting for people", live.Playing: fmt.Sprint("At move ", len(now.Moves)+1),
			live.Over: "Won by " + results.List(winners), live.PutAway: "Ended by the host",
		}[now.Stage]
		if !open {
			row.Link += "/review"
		}
		rows = append(rows, row)
	}
	return rows
}

// ownPlace returns the owner's page at a table: their seat if they have just one, and
// otherwise the onlooker's.
func ownPlace(t *live.Table) string {
	if seats := t.OwnSeats(); len(seats) == 1 && t.Now().Stage != live.Waiting {
		return "/seat/" + seats[0].Token
	}
	return "/tables/" + t.ID
}

func (s *Server) home(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, http.StatusOK, "home", page{Title: "bluffsim", Data: map[string]any{"Open": s.tableRows(true)}})
}

func (s *Server) gamesPage(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, http.StatusOK, "games", page{Title: "Tables", Tab: "games", Data: map[string]any{
		"Open": s.tableRows(true), "Done": s.tableRows(false), "Records": s.recordRows(), "Damaged": s.tables.Damaged,
	}})
}

var errNotOver = refusal{http.StatusConflict, "The game is not over, so its secrets stay secret."}

func (s *Server) downloadRecord(w http.ResponseWriter, _ *http.Request, v visit) error {
	if v.Now().Open() {
		return errNotOver
	}
	w.Header().Set("Content-Type", "application/jsonl")
	w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", v.ID+".jsonl"))
	return display.Encoder(w).Encode(v.Record())
}
