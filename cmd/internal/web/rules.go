package web

import (
	"fmt"
	"hash/crc32"
	"net/http"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// rulesView is what the sheet of rules is drawn from.
type rulesView struct {
	tabletop.Theme
	Title, Version, Help string
	Players              int
	Blocks               []scene.Block
	Changed              []form.Field
	Print                string // the address of the sheet on its own, if it has one
}

func rulesOf(game *engine.Game) rulesView {
	theme := scene.ThemeOf(game)
	return rulesView{
		Theme: theme, Title: title(game.Spec), Version: mygames.VersionOf(game.Spec.Name), Help: game.Spec.Help,
		Players: game.Players, Blocks: scene.Rules(game), Changed: reworded(changedRules(game), theme.Reword),
	}
}

func (v visit) rules() rulesView {
	rules := rulesOf(v.Game)
	rules.Print = v.base + "/rules"
	return rules
}

// Stamp differs whenever the rules do, so that a player is shown changed ones again.
func (r rulesView) Stamp() string {
	return fmt.Sprintf("%s %x", r.Title, crc32.ChecksumIEEE(fmt.Append(nil, r.Blocks, r.Changed)))
}

func reworded(fields []form.Field, words func(string) string) []form.Field {
	for i, field := range fields {
		fields[i].Label, fields[i].Help = words(field.Label), words(field.Help)
	}
	return fields
}

func showRules(w http.ResponseWriter, r *http.Request, game *engine.Game) error {
	return show(w, r, http.StatusOK, "rules-page", page{Title: title(game.Spec) + ": rules", Script: "rules", Data: rulesOf(game)})
}

func tableRules(w http.ResponseWriter, r *http.Request, v visit) error {
	return showRules(w, r, v.Game)
}

// rulesPage shows the rules that the form of a new table would give.
func (s *Server) rulesPage(w http.ResponseWriter, r *http.Request) error {
	f := form.New(r.Form)
	spec, _, err := s.chooseGame(f)
	if err != nil {
		return err
	}
	game := f.Setup(spec, f.Int("players", usualSeats(spec), spec.MinSeats, spec.MaxSeats), f.Rules(spec))
	if failed := f.Failed(); len(failed) > 0 {
		return usage.Errorf("%s: %s", form.Words(failed[0]), f.Error(failed[0]))
	}
	return showRules(w, r, game)
}
