package web

import (
	"cmp"
	"errors"
	"net/url"
	"strconv"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/cmd/internal/web/scene"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/tabletop"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// game finds one of the catalog's games or of the owner's. The catalog would also take
// the path of any game file, which no page may name.
func (s *Server) game(name string) (*engine.Spec, error) {
	if _, _, own := mygames.Split(name); own {
		return s.mine.Game(name)
	}
	var names []string
	for _, g := range s.catalog.Games() {
		names = append(append(names, g.Name), g.Aliases...)
	}
	if usage.Find(names, name) < 0 {
		return nil, usage.Unknown("game", name, "", names)
	}
	return s.catalog.Game(name)
}

// chooseGame returns the game that a form is about, and the cards to choose another by.
// It pins the form to the version that one of the owner's games has now.
func (s *Server) chooseGame(f *form.Form) (*engine.Spec, []form.Option, error) {
	games := s.catalog.Games()
	if len(games) == 0 {
		return nil, nil, usage.Errorf("this program has no games")
	}
	spec, err := s.game(f.Text("game", games[0].Name))
	if _, broken := errors.AsType[*engine.Mistake](err); broken {
		return nil, nil, usage.Errorf("this game has a mistake, to be mended under My games. %s", reword(err))
	} else if err != nil {
		return nil, nil, err
	}
	var options []form.Option
	add := func(value string, g *engine.Spec) {
		option := form.Option{Value: value, Label: title(g), Help: form.Sentence(g.Help), Art: emblem(g), Chosen: g == spec}
		if version := mygames.VersionOf(g.Name); version != "" {
			option.Help = form.Sentence(title(g) + ", " + version)
		}
		options = append(options, option)
	}
	chosen, _, own := mygames.Split(spec.Name)
	if own {
		f.Values().Set("game", mygames.Key(spec.Name))
		add(mygames.Latest(chosen), spec)
	}
	for _, entry := range s.mine.List() {
		if entry.Spec != nil && entry.Name != chosen {
			add(mygames.Latest(entry.Name), entry.Spec)
		}
	}
	for _, g := range games {
		add(g.Name, g)
	}
	return spec, options, nil
}

func title(spec *engine.Spec) string { return cmp.Or(spec.Title, spec.Name) }

// themeOf returns the look of a game, which no rule changes.
func themeOf(spec *engine.Spec) tabletop.Theme {
	game, err := spec.Setup(spec.MinSeats, nil)
	if err != nil {
		game = new(engine.Game)
	}
	return scene.ThemeOf(game)
}

// emblem names the picture that stands for a game.
func emblem(spec *engine.Spec) string { return themeOf(spec).Emblem }

// sameAgain returns the query that fills a form with a game's seats and rules.
func sameAgain(game *engine.Game) url.Values {
	query := url.Values{"game": {mygames.Key(game.Spec.Name)}, "players": {strconv.Itoa(game.Players)}}
	for _, rule := range changedRules(game) {
		query.Set(form.RuleField(rule.Name), rule.Value)
	}
	return query
}

// changedRules returns the rules of a game that differ from their defaults.
func changedRules(game *engine.Game) (rules []form.Field) {
	for _, p := range form.RulesOf(game.Spec) {
		if _, set := game.Rules[p.Name]; set && game.Rules.Text(p.Name) != form.Preset(p) {
			rules = append(rules, form.Field{Name: p.Name, Label: form.Words(p.Name), Value: game.Rules.Text(p.Name), Help: p.Help})
		}
	}
	return rules
}
