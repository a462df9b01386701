package web

import (
	"fmt"
	"net/http"
	"strconv"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
)

type namedLink struct{ Label, URL string }

// reviewView is a frame of a game that has been played.
type reviewView struct {
	*scene.Frame
	Rules          rulesView
	Moves          int
	Previous, Next int
	As             form.Field
	Caption        string
	SeatsPath      string // always empty, since the game is over
	Links          []namedLink
}

func (s *Server) reviewTable(w http.ResponseWriter, r *http.Request, v visit) error {
	now := v.Now()
	if now.Open() {
		return errNotOver
	}
	links := []namedLink{{"Print the rules", v.base + "/rules"}}
	if isOwner(r) {
		links = append(links, namedLink{"Play these rules", "/play?" + sameAgain(v.Game).Encode()}, namedLink{"Save the record", "/tables/" + v.ID + "/record"})
	}
	return s.review(w, r, v.game(now), "", links)
}

// review shows any game: as a page, or to its script a frame or the analysis.
func (s *Server) review(w http.ResponseWriter, r *http.Request, game *scene.Game, caption string, links []namedLink) error {
	f := form.New(r.Form)
	at, as := f.Int("at", game.Next(0), 0, len(game.Moves)), f.Int("as", 0, 0, game.Players)
	if len(f.Failed()) > 0 {
		return refusal{http.StatusNotFound, "The game has no such move or seat."}
	}
	viewer := engine.Seat(as - 1)
	if as == 0 {
		viewer = scene.AllSeeing
	}
	if r.Header.Get("X-Part") == "analysis" {
		return s.analysis(w, r, game, viewer)
	}
	options := []form.Option{{Value: "0", Label: "All cards open"}}
	for seat, who := range game.Who {
		options = append(options, form.Option{Value: strconv.Itoa(seat + 1), Label: fmt.Sprintf("As %s saw it", who.Name)})
	}
	view := reviewView{
		Frame: game.Frame(at, viewer, scene.Reviewing), Rules: rulesOf(game.Game), Moves: len(game.Moves),
		Previous: game.Previous(at), Next: game.Next(at), As: f.Choice("as", "Show", options, "0"), Links: links, Caption: caption,
	}
	if byScript(r) {
		return draw(w, http.StatusOK, "review-frame", view)
	}
	return show(w, r, http.StatusOK, "review", page{Title: view.Rules.Title + ": review", Script: "review", Data: view})
}
