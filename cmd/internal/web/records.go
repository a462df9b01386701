package web

import (
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim/record"
)

// largestRecords is the size of the largest file of records, in bytes.
const largestRecords = 256 << 20

// recordRows lists the files of records in the runs folder, as simulate play saves them.
func (s *Server) recordRows() (rows []gameRow) {
	files, _ := os.ReadDir(s.Runs) // a folder that is not there holds none
	for _, file := range files {
		if info, err := file.Info(); err == nil && info.Mode().IsRegular() && filepath.Ext(file.Name()) == ".jsonl" {
			rows = append(rows, gameRow{Link: "/records/" + url.PathEscape(file.Name()), Title: file.Name(), Art: "cards", When: info.ModTime()})
		}
	}
	slices.SortFunc(rows, func(a, b gameRow) int { return b.When.Compare(a.When) })
	return rows[:min(len(rows), longestList)]
}

// readRecords calls read with the lines of a file of records in the runs folder, from a
// line on.
func (s *Server) readRecords(name string, from int, read func(iter.Seq[record.Line])) error {
	path, err := form.Inside(s.Runs, name)
	if err != nil || filepath.Base(name) != name || filepath.Ext(name) != ".jsonl" {
		return refusal{http.StatusNotFound, "The runs folder holds no such file of records."}
	}
	file, _, err := plainfile.Open(path, largestRecords)
	if err != nil {
		return usage.Errorf("%w", err)
	}
	defer func() { _ = file.Close() }() // it was only read
	read(func(yield func(record.Line) bool) {
		for line := range record.Lines(file) {
			if line.Number >= from && !yield(line) {
				return
			}
		}
	})
	return nil
}

// recordsPage lists the games of a file, and says what is wrong with any line.
func (s *Server) recordsPage(w http.ResponseWriter, r *http.Request) error {
	type row struct {
		Number                     int
		Title, Version, Who, Fault string
	}
	var rows []row
	name, more := r.PathValue("file"), 0
	from, _ := strconv.Atoi(r.FormValue("from")) // from the start, if it is none
	err := s.readRecords(name, from, func(lines iter.Seq[record.Line]) {
		for line := range lines {
			if len(rows) == longestList {
				more = line.Number
				return
			}
			row := row{Number: line.Number, Version: mygames.VersionOf(line.Record.Game), Who: strings.Join(line.Record.Agents, ", ")}
			if game, err := s.replayLine(line); err != nil {
				row.Fault = form.Sentence(reword(err))
			} else {
				row.Title = title(game.Spec)
			}
			rows = append(rows, row)
		}
	})
	if err != nil {
		return err
	}
	return show(w, r, http.StatusOK, "records", page{Title: name, Tab: "games", Data: map[string]any{
		"Link": "/records/" + url.PathEscape(name), "Rows": rows, "More": more,
	}})
}

func (s *Server) reviewRecord(w http.ResponseWriter, r *http.Request) error {
	name := r.PathValue("file")
	number, _ := strconv.Atoi(r.PathValue("line"))
	var found *record.Line
	links := []namedLink{{"All games in this file", "/records/" + url.PathEscape(name)}}
	err := s.readRecords(name, number, func(lines iter.Seq[record.Line]) {
		for line := range lines {
			if found == nil {
				found = &line
			} else if _, err := s.replayLine(line); err == nil {
				links = append(links, namedLink{"The next one", fmt.Sprint(line.Number)})
				return
			} else if line.Number > found.Number+longestList {
				return
			}
		}
	})
	if err != nil {
		return err
	} else if found == nil {
		return refusal{http.StatusNotFound, "The file holds no game from that line on."}
	}
	game, err := s.replayLine(*found)
	if err != nil {
		return usage.Errorf("line %d of %s: %s", found.Number, name, reword(err))
	}
	return s.review(w, r, game, fmt.Sprintf("Line %d of %s", found.Number, name), links)
}

func (s *Server) replayLine(line record.Line) (*scene.Game, error) {
	if line.Err != nil {
		return nil, line.Err
	}
	return s.replay(line.Record)
}

// replay checks a record, and names its seats.
func (s *Server) replay(r record.Record) (*scene.Game, error) {
	if spec, err := s.game(r.Game); err == nil && spec.PlayDigest == r.GameDigest {
		r.Game = spec.Name // the runs folder may have been moved
	}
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
