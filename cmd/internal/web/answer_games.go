package web

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/sim/record"
)

// A setting is one cell of a run, whose games can be watched.
type setting struct {
	Cell  int
	Label string
	Play  string // the address of a table with its seats and rules, if the app has the game
}

func (a answer) setting(cell int) setting {
	c := &a.Cells()[cell]
	words := []string{fmt.Sprint(c.Players, " players")}
	for _, key := range slices.Sorted(maps.Keys(c.Setting)) {
		if key != "players" {
			words = append(words, strings.ToLower(form.Words(key))+" "+c.Setting.Text(key))
		}
	}
	if len(c.Setting) == 0 {
		words = append(words, results.List(c.Agents))
	}
	s := setting{Cell: cell, Label: strings.Join(words, ", ")}
	if a.game != nil {
		if game, err := a.game.Setup(c.Players, c.Rules); err == nil {
			s.Play = "/play?" + sameAgain(game).Encode()
		}
	}
	return s
}

// picks returns the settings that the answer names, if it chooses among some.
func (a answer) picks() (picks []setting) {
	if a.Finding == nil {
		return nil
	}
	for _, cell := range a.Finding.ExampleCells {
		if cell >= 0 && cell < len(a.Cells()) {
			picks = append(picks, a.setting(cell))
		}
	}
	return picks
}

// settings returns those to choose a game from: the picks, or else the first of all.
func (a answer) settings() []setting {
	const most = 200
	all := a.picks()
	if all == nil {
		for cell := range min(len(a.Cells()), most) {
			all = append(all, a.setting(cell))
		}
	}
	return all
}

// metrics lists those that each game has a value of.
func (a answer) metrics() (options []form.Option) {
	if a.NoGames {
		return nil
	}
	for _, m := range a.Cells()[0].Reported() {
		if m.Per == "" && !m.Share {
			options = append(options, form.Option{Value: m.Name, Label: strings.ToLower(form.Words(m.Name))})
		}
	}
	return options
}

// reviewRun shows a game of a run: by its number, or the one with the most or least of a metric.
func (s *Server) reviewRun(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	f := form.New(r.Form)
	pick := experiments.Pick{Metric: f.Text("metric", ""), Least: f.Text("end", "") == "least"}
	if pick.Index, err = strconv.ParseInt(form.Ungrouped(cmp.Or(f.Text("index", ""), "0")), 10, 64); err != nil || pick.Index < 0 {
		return usage.Errorf("a game's number is a whole number from 0")
	}
	if f.Text("cell", "") != "" {
		if pick.Cell = new(f.Int("cell", 0, 0, len(a.Cells())-1)); f.Error("cell") != "" {
			return usage.Errorf("the answer has no such setting")
		}
	} else if picks := a.picks(); picks != nil {
		pick.Cell = &picks[0].Cell
	}
	// Finding a game plays it again, which must not be done for each frame.
	key := fmt.Sprint(a.Name, a.Changed, "|", f.Text("cell", ""), "|", pick.Index, pick.Least, pick.Metric)
	found, err := s.found.get(key, func() (*experiments.Game, error) {
		return experiments.FindGame(r.Context(), a.Dir, pick, s.options(experiments.Options{}))
	})
	if err != nil {
		return usage.Errorf("%s", ask.Say(err, nil, a.game, s.Runs))
	}
	return s.reviewOf(w, r, a, found.Record, found.Name)
}

// A fault is one that a critique has found, as its JSON has it.
type fault struct {
	Claim   string
	Players int
	Example string // a file in the run's folder games, with the record of a game that shows it
	Mend    struct{ Rules engine.Values }
	Links   []namedLink `json:"-"`
}

// faults returns those that have a game to watch or a mend to try.
func (a answer) faults() (faults []fault) {
	var result struct {
		Rules  engine.Values
		Design []fault
	}
	if a.Finding == nil || a.game == nil || !a.NoGames {
		return nil
	}
	if text, _ := a.Finding.Data.(json.RawMessage); json.Unmarshal(text, &result) != nil {
		return nil
	}
	for _, f := range result.Design {
		if f.Example != "" {
			f.Links = append(f.Links, namedLink{"Watch a game that shows it", a.Link + "/fault?example=" + url.QueryEscape(filepath.Base(f.Example))})
		}
		rules := engine.Values{}
		maps.Copy(rules, result.Rules)
		maps.Copy(rules, f.Mend.Rules)
		if mended, err := a.game.Setup(f.Players, rules); err == nil && len(f.Mend.Rules) > 0 {
			f.Links = append(f.Links, namedLink{"Play with " + results.Setting(f.Mend.Rules), "/play?" + sameAgain(mended).Encode()})
		}
		if f.Links != nil {
			faults = append(faults, f)
		}
	}
	return faults
}

// reviewFault shows the game that a critique has kept as an example.
func (s *Server) reviewFault(w http.ResponseWriter, r *http.Request) error {
	a, err := s.openAnswer(r.PathValue("name"))
	if err != nil {
		return err
	}
	path, err := form.Inside(a.Dir, filepath.Join("games", r.FormValue("example")))
	if err != nil {
		return errNoPage
	}
	text, err := plainfile.Read(path, record.MaxLine)
	if err != nil {
		return errNoPage
	}
	example, err := record.Parse(text)
	if err != nil {
		return err
	}
	return s.reviewOf(w, r, a, example, "A game that shows the fault")
}

func (s *Server) reviewOf(w http.ResponseWriter, r *http.Request, a answer, played record.Record, name string) error {
	game, err := s.replay(played)
	if err != nil {
		return err
	}
	return s.review(w, r, game, name, []namedLink{{"Back to the answer", a.Link}, {"Play these rules", "/play?" + sameAgain(game.Game).Encode()}})
}
