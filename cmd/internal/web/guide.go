package web

import (
	"encoding/json"
	"net/http"
	"net/url"

	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/results"
)

// A guideView is a critique's advice on playing a game well.
type guideView struct {
	Players    int
	Rules      []string
	OtherRules bool   // it was written under other values than the table's
	Ask        string // where to ask for one, if there is none
}

// guide shows that of the latest critique of a table's game. One for the table's own seats
// and rules comes before any other.
func (s *Server) guide(w http.ResponseWriter, _ *http.Request, v visit) error {
	runs, err := experiments.List(s.Runs)
	if err != nil {
		return err
	}
	view := guideView{Ask: "/ask?" + url.Values{"game": {mygames.Key(v.Game.Spec.Name)}, "question": {"critique"}}.Encode()}
	for _, run := range runs {
		found, ok := s.guideOf(run, v.Game)
		if ok && !found.OtherRules && found.Players == v.Game.Players {
			view = found
			break
		} else if ok && view.Ask != "" {
			view = found
		}
	}
	return draw(w, http.StatusOK, "guide", view)
}

// guideOf reports false unless a run is a critique of the game, and has a guide.
func (s *Server) guideOf(run experiments.Info, game *engine.Game) (guideView, bool) {
	if run.Command != "critique" {
		return guideView{}, false
	}
	spec, err := s.game(run.Game)
	finding := run.Finding()
	if err != nil || finding == nil || spec != game.Spec && (spec.PlayDigest == "" || spec.PlayDigest != game.Spec.PlayDigest) {
		return guideView{}, false
	}
	var result struct {
		Rules engine.Values
		Guide *guideView
	}
	if text, _ := finding.Data.(json.RawMessage); json.Unmarshal(text, &result) != nil || result.Guide == nil {
		return guideView{}, false
	}
	result.Guide.OtherRules = results.Setting(result.Rules) != results.Setting(game.Rules)
	return *result.Guide, true
}
