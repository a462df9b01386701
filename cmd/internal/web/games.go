package web

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
	"github.com/bluffsim/bluffsim/sim/record"
)

const (
	longestList    = 200       // rows of games or runs on a page
	largestRecords = 256 << 20 // bytes in a file of records
)

// A gameRow is one game in a list.
type gameRow struct {
	ID, Link   string
	Title, Art string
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
		row := gameRow{ID: t.ID, Link: "/tables/" + t.ID, Title: title(t.Game.Spec), Art: emblem(t.Game.Spec), When: now.Updated, Playtest: t.Invite != "", LeftOut: now.LeftOut}
		var names, winners []string
		for seat, who := range players(now) {
			names = append(names, cmp.Or(who.Agent, who.Name))
			if slices.Contains(record.SeatNumbers(now.Winners), seat+1) {
				winners = append(winners, names[seat])
			}
		}
		row.Who = strings.Join(names, ", ")
		row.State = map[live.Stage]string{
			live.Waiting: "Waiting for people", live.Playing: fmt.Sprint("At move ", len(now.Moves)+1),
			live.Over: "Won by " + results.List(winners), live.PutAway: "Put away",
		}[now.Stage]
		if token := t.OwnToken(); token != "" {
			row.Link = "/seat/" + token
		}
		if !open {
			row.Link += "/review"
		}
		rows = append(rows, row)
	}
	return rows
}

// recordRows lists the files of records in the runs folder, as simulate play saves them.
func (s *Server) recordRows() (rows []gameRow) {
	files, _ := os.ReadDir(s.Runs) // a folder that is not there holds none
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(file.Name()) == ".jsonl" {
			rows = append(rows, gameRow{Link: "/records/" + url.PathEscape(file.Name()) + "/1", Title: file.Name(), Art: "cards", When: info.ModTime()})
		}
	}
	slices.SortFunc(rows, func(a, b gameRow) int { return b.When.Compare(a.When) })
	return rows[:min(len(rows), longestList)]
}

func (s *Server) home(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, http.StatusOK, "home", page{Title: "bluffsim", Data: map[string]any{"Open": s.tableRows(true)}})
}

func (s *Server) gamesPage(w http.ResponseWriter, r *http.Request) error {
	return show(w, r, http.StatusOK, "games", page{Title: "Games", Tab: "games", Data: map[string]any{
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

func (s *Server) reviewRecord(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	path, err := form.Inside(s.Runs, name)
	number, _ := strconv.Atoi(r.PathValue("line"))
	if err != nil || filepath.Base(name) != name || filepath.Ext(name) != ".jsonl" {
		return refusal{http.StatusNotFound, "The runs folder holds no such file of records."}
	}
	file, _, err := plainfile.Open(path, largestRecords)
	if err != nil {
		return usage.Errorf("%w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	var found *record.Line
	var more []namedLink
	for line := range record.Lines(file) {
		if found != nil {
			more = append(more, namedLink{"Next game in this file", fmt.Sprint(line.Number)})
			break
		}
		if line.Number >= number {
			found = &line
		}
	}
	switch {
	case found == nil:
		return refusal{http.StatusNotFound, "The file holds no game from that line on."}
	case found.Err != nil:
		return usage.Errorf("line %d of %s: %w", found.Number, name, found.Err)
	}
	game, err := s.replay(found.Record)
	if err != nil {
		return usage.Errorf("line %d of %s: %w", found.Number, name, err)
	}
	return s.review(w, r, game, fmt.Sprintf("Line %d of %s", found.Number, name), more)
}

// replay checks a record, and names its seats.
func (s *Server) replay(r record.Record) (*scene.Game, error) {
	played, err := r.Replay(s.catalog)
	if err != nil {
		return nil, err
	}
	seats := live.Snapshot{Names: make([]string, played.Game.Players), Agents: make([]string, played.Game.Players)}
	for seat := range seats.Names {
		switch {
		case len(r.Agents) != len(seats.Names) || r.Agents[seat] == "":
			seats.Names[seat] = fmt.Sprint("Seat ", seat+1)
		case slices.Contains(r.People, seat+1):
			seats.Names[seat] = r.Agents[seat]
		default:
			seats.Agents[seat] = r.Agents[seat]
		}
	}
	return &scene.Game{Game: played.Game, Who: players(seats), Moves: played.Moves}, nil
}
