package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
)

// longestWait lets a request for the next frame catch an agent's quick move. It is short
// because a browser has only six connections for all its tabs.
const longestWait = 100 * time.Millisecond

// A visit is one viewer at a table: a seat by its link, or the host looking on.
type visit struct {
	*live.Table
	viewer engine.Seat
	base   string // the address of the viewer's page
}

type tableHandler func(http.ResponseWriter, *http.Request, visit) error

func (s *Server) seated(h tableHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		token := r.PathValue("token")
		table, seat := s.tables.Seat(token)
		if table == nil {
			return refusal{http.StatusNotFound, "This link opens no seat. The host may have handed it to an agent or to another phone. Ask them for its code."}
		}
		return h(w, r, visit{table, seat, "/seat/" + token})
	}
}

func (s *Server) hosted(h tableHandler) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		table := s.tables.Table(r.PathValue("id"))
		if table == nil {
			return refusal{http.StatusNotFound, "There is no such table."}
		}
		return h(w, r, visit{table, scene.Onlooker, "/tables/" + table.ID})
	}
}

// Agents get names, since three seats called greedy make a story hard to follow.
var petNames = []string{"Biscuit", "Clover", "Dumpling", "Fig", "Ginger", "Hazel", "Juniper", "Mochi", "Nutmeg", "Olive"}

// players names the seats. One that a person has left keeps their name, and no seat's name
// changes with another's.
func players(now live.Snapshot) []scene.Player {
	who := make([]scene.Player, len(now.Names))
	for seat, name := range now.Names {
		if who[seat].Name = name; name == "" && now.Left != nil {
			who[seat].Name = now.Left[seat]
		}
	}
	for seat, name := range now.Names {
		if name == "" {
			who[seat].Agent, _ = agents.Cut(now.Agents[seat]) // its parameters may hold a path
		}
		for _, pet := range slices.Concat(petNames[seat:seat+1], petNames[engine.MaxSeats:], petNames) {
			if who[seat].Name == "" && !slices.ContainsFunc(who, func(p scene.Player) bool { return strings.EqualFold(p.Name, pet) }) {
				who[seat].Name = pet
			}
		}
	}
	return who
}

func (v visit) game(now live.Snapshot) *scene.Game {
	return &scene.Game{Game: v.Game, Who: players(now), Moves: now.Moves}
}

// tableView is a frame of a live table.
type tableView struct {
	*scene.Frame
	Now     live.Snapshot
	Base    string
	Rules   rulesView
	Trouble string

	// For the owner alone.
	SeatsPath string
	GuidePath string
	OwnSeats  []live.OwnSeat // to go back to, while looking on
	Edit      string         // the address of the game's editor, if it has one
	Again     string         // where the same game is set up again
	Calibrate url.Values     // the question that puts a playtest to use
}

func (v visit) view(r *http.Request, now live.Snapshot, at int) tableView {
	mode := scene.Following
	if at >= len(now.Moves) && now.Stage == live.Playing && now.Trouble == nil {
		mode = scene.Asking
		v.Show(v.viewer, len(now.Moves))
	}
	t := tableView{Frame: v.game(now).Frame(at, v.viewer, mode), Now: now, Base: v.base, Rules: v.rules()}
	if now.Trouble != nil && at >= len(now.Moves) {
		t.Trouble = form.Sentence(forViewer(r, now.Trouble))
	}
	if now.Stage == live.PutAway {
		t.Outcome = "The host has ended this game"
	}
	if !isOwner(r) {
		return t
	}
	again := sameAgain(v.Game)
	t.SeatsPath, t.Edit, t.Again = "/tables/"+v.ID+"/seats", mygames.EditPath(v.Game.Spec.Name), "/play?"+again.Encode()
	t.GuidePath = "/tables/" + v.ID + "/guide"
	if v.viewer == scene.Onlooker {
		t.OwnSeats = v.OwnSeats()
	}
	if v.Invite != "" {
		t.Again = "/playtest?" + again.Encode()
		if now.Timed() && !now.LeftOut {
			again.Set("seats", again.Get("players"))
			again.Set("pace", "playtests")
			t.Calibrate = again
		}
	}
	return t
}

func (s *Server) tablePage(w http.ResponseWriter, r *http.Request, v visit) error {
	v.Wake(false)
	now := v.Now()
	if now.Stage == live.Waiting {
		return s.lobby(w, r, v, now)
	}
	if byScript(r) { // the lobby's
		w.WriteHeader(http.StatusResetContent)
		return nil
	}
	at := len(now.Moves)
	if v.viewer >= 0 && now.Stage == live.Playing && now.Trouble == nil && !v.hasMoved(now) {
		at = 0 // so that a player sees how the game came to their first turn
	}
	return show(w, r, http.StatusOK, "table", page{Title: title(v.Game.Spec), Script: "table", Data: v.view(r, now, at)})
}

// retry goes on after trouble.
func (s *Server) retry(w http.ResponseWriter, r *http.Request, v visit) error {
	v.Wake(true)
	return redirect(w, r, v.base)
}

// hasMoved reports whether the viewer has had a turn, or has one now and has been shown it.
func (v visit) hasMoved(now live.Snapshot) bool {
	state := v.Game.NewState()
	for _, move := range now.Moves {
		if state.Turn() == v.viewer {
			return true
		}
		state.Play(move, nil)
	}
	return now.Turn == v.viewer && now.Shown
}

// nextFrame answers with the frame after the one that the page shows, if there is one, or
// with that one again if the seats have changed. The page asks at its viewer's pace.
func (s *Server) nextFrame(w http.ResponseWriter, r *http.Request, v visit) error {
	at, err1 := strconv.Atoi(r.FormValue("at"))
	changes, err2 := strconv.Atoi(r.FormValue("changes"))
	if errors.Join(err1, err2) != nil || at < 0 {
		return refusal{http.StatusBadRequest, "The request does not say which frame it has."}
	}
	v.Wake(false)
	ctx, cancel := context.WithTimeout(r.Context(), longestWait)
	defer cancel()
	now := v.Now()
	if at <= len(now.Moves) {
		now = v.Wait(ctx, at, changes)
	}
	switch {
	case at > len(now.Moves) || now.Stage == live.Waiting:
		w.WriteHeader(http.StatusResetContent) // the page loads itself again
		return nil
	case at == len(now.Moves) && now.Changes == changes:
		w.WriteHeader(http.StatusNoContent)
		return nil
	case r.Form.Has("skip"):
		at = len(now.Moves)
	default:
		at = v.game(now).Next(at)
	}
	return draw(w, http.StatusOK, "table-frame", v.view(r, now, at))
}

// move plays a move, which is its button's value and any parts that were picked or typed.
func (s *Server) move(w http.ResponseWriter, r *http.Request, v visit) error {
	at, err := strconv.Atoi(r.PostFormValue("at"))
	if err != nil {
		return refusal{http.StatusBadRequest, "The move does not say which position it is for."}
	}
	text := r.PostFormValue("move")
	if r.PostForm.Has("verb") {
		text = r.PostFormValue("verb") + " " + cmp.Or(strings.Join(r.PostForm["part"], "+"), "none")
	}
	thought, _ := strconv.ParseFloat(r.PostFormValue("thought"), 64) // 0 from a page without scripts
	if err := v.Play(v.viewer, at, text, thought); err != nil {
		return err
	}
	v.Wake(false)
	if !byScript(r) {
		return redirect(w, r, v.base)
	}
	return draw(w, http.StatusOK, "table-frame", v.view(r, v.Now(), at+1))
}
