package web

import (
	"net/http"
	"strconv"

	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
)

// rollView says who sits at a table, before its game or during it.
type rollView struct {
	Base     string // of the viewer's page
	Now      live.Snapshot
	Rules    rulesView
	Who      []scene.Player
	You      int // the viewer's seat, from 0
	Host     bool
	Invite   string // for the host, like the rest
	Link     *link
	OwnSeats []live.OwnSeat
	Back     string
}

func (v visit) roll(now live.Snapshot) rollView {
	view := rollView{Base: v.base, Now: now, Rules: v.rules(), Who: players(now), You: int(v.viewer), Host: v.viewer == scene.Onlooker}
	if view.Host {
		view.OwnSeats, view.Back = v.OwnSeats(), ownPlace(v.Table)
	}
	if view.Host && v.Invite != "" {
		view.Invite = "/join/" + v.Invite
	}
	return view
}

// showRoll gives the page the table's code, if the viewer is its host.
func (s *Server) showRoll(w http.ResponseWriter, r *http.Request, name string, view rollView, script string) (err error) {
	if view.Invite != "" {
		if view.Link, err = s.link(r, view.Invite); err != nil {
			return err
		}
	}
	return show(w, r, http.StatusOK, name, page{Title: view.Rules.Title, Tab: "playtest", Script: script, Data: view})
}

// lobby shows a table that waits for its people.
func (s *Server) lobby(w http.ResponseWriter, r *http.Request, v visit, now live.Snapshot) error {
	if byScript(r) {
		return draw(w, http.StatusOK, "lobby-frame", v.roll(now))
	}
	return s.showRoll(w, r, "lobby", v.roll(now), "lobby")
}

// seatsPage lets the host hand seats on, or end the game.
func (s *Server) seatsPage(w http.ResponseWriter, r *http.Request, v visit) error {
	now := v.Now()
	if now.Stage != live.Playing {
		return redirect(w, r, ownPlace(v.Table))
	}
	return s.showRoll(w, r, "seats", v.roll(now), "")
}

// seatCodePage shows the code that hands a seat to another phone.
func (s *Server) seatCodePage(w http.ResponseWriter, r *http.Request, v visit) error {
	number, err := strconv.Atoi(r.PathValue("seat"))
	if err != nil || number < 1 || number > v.Game.Players || v.Invite == "" {
		return errNoPage
	}
	path := "/join/" + v.Invite + "?code=" + v.Code(engine.Seat(number-1))
	link, err := s.link(r, path)
	if err != nil {
		return err
	}
	return show(w, r, http.StatusOK, "seat-code", page{Title: "Hand over a seat", Tab: "playtest", Data: map[string]any{
		"Link": link, "Path": path, "Who": players(v.Now())[number-1], "Back": ownPlace(v.Table),
	}})
}

func (s *Server) hostAction(w http.ResponseWriter, r *http.Request, v visit) (err error) {
	back := "/games"
	switch r.PathValue("action") {
	case "start":
		err = v.Start()
		back = ownPlace(v.Table)
	case "free":
		number, _ := strconv.ParseInt(r.PostFormValue("seat"), 10, 8) // the table passes over a seat that is none
		err = v.Free(engine.Seat(max(number, 0) - 1))
		back = ownPlace(v.Table)
	case "put-away":
		err = v.PutAway()
	case "leave-out", "count":
		err = v.LeaveOut(r.PathValue("action") == "leave-out")
	case "retry":
		return s.retry(w, r, v)
	default:
		return errNoPage
	}
	if err != nil {
		return err
	}
	return redirect(w, r, back)
}
