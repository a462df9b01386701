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
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
)

// longestWait ends a request for the next frame before a phone gives up on it.
const longestWait = 20 * time.Second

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
			return refusal{http.StatusNotFound, "This link opens no seat. The host may have freed the seat, or handed it to another phone."}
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

func players(now live.Snapshot) []scene.Player {
	free := slices.DeleteFunc(slices.Clone(petNames), func(pet string) bool {
		return slices.ContainsFunc(now.Names, func(name string) bool { return strings.EqualFold(name, pet) })
	})
	who := make([]scene.Player, len(now.Names))
	for seat, name := range now.Names {
		if who[seat].Name = name; name == "" {
			agent, _ := agents.Cut(now.Agents[seat]) // its parameters may hold a path
			who[seat], free = scene.Player{Name: free[0], Agent: agent}, free[1:]
		}
	}
	return who
}

func (v visit) game(now live.Snapshot) *scene.Game {
	return &scene.Game{Game: v.Game, Who: players(now), Moves: now.Moves}
}

// rulesView is what the sheet of rules is drawn from.
type rulesView struct {
	*engine.Game
	Title, Look string
	Changed     []form.Field
}

func rulesOf(game *engine.Game) rulesView {
	return rulesView{game, title(game.Spec), scene.Look(game), changedRules(game)}
}

// tableView is a frame of a live table.
type tableView struct {
	*scene.Frame
	Now       live.Snapshot
	Base      string
	Rules     rulesView
	Behind    bool // later moves have been made
	Host      bool
	Trouble   string
	Again     string     // where the owner sets up the same game again
	Calibrate url.Values // the question that puts a playtest to use
}

func (v visit) view(r *http.Request, now live.Snapshot, at int) tableView {
	current := at >= len(now.Moves) && now.Stage == live.Playing
	if current {
		v.Show(v.viewer, len(now.Moves))
	}
	t := tableView{
		Frame: v.game(now).Frame(at, v.viewer, current), Now: now, Base: v.base, Rules: rulesOf(v.Game),
		Behind: at < len(now.Moves), Host: v.viewer == scene.Onlooker,
	}
	if now.Trouble != nil {
		t.Trouble = form.Sentence(forViewer(r, now.Trouble))
	}
	if now.Stage == live.PutAway {
		t.Outcome = "This game was put away"
	}
	switch {
	case !isOwner(r):
	case v.Invite == "":
		t.Again = "/play?" + sameAgain(v.Game).Encode()
	default:
		t.Again = "/playtest?" + sameAgain(v.Game).Encode()
		if now.Timed() && !now.LeftOut {
			t.Calibrate = sameAgain(v.Game)
			t.Calibrate.Set("pace", "playtests")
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
	at := len(now.Moves)
	if v.viewer >= 0 && now.Stage == live.Playing && now.Trouble == nil && !v.hasMoved(now) {
		at = 0 // so that a player sees how the game came to their first turn
	}
	return show(w, r, http.StatusOK, "table", page{Title: title(v.Game.Spec), Script: "table", Data: v.view(r, now, at)})
}

// retry asks the agents again after their failure.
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

// nextFrame answers with the frame after the one that the page shows, as soon
// as there is one. The page asks at the pace that its viewer has chosen.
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
	case now.Changes != changes || at > len(now.Moves):
		w.WriteHeader(http.StatusResetContent) // the page loads itself again
		return nil
	case at == len(now.Moves):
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
