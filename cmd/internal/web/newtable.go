package web

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strconv"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// tableForm sets up a game: for the owner alone, or as a playtest that people join.
type tableForm struct {
	*form.Form
	Playtest bool
	LAN      bool
	Spec     *engine.Spec
	Games    []form.Option
	Agents   form.Agents
	name     string              // as last given
	words    func(string) string // into those of the game's box
}

const nameCookie = "name"

func (s *Server) newTablePage(w http.ResponseWriter, r *http.Request) (err error) {
	f := &tableForm{Form: form.New(r.Form), Playtest: r.URL.Path == "/playtest", LAN: len(s.LAN) > 0, name: cmp.Or(lastName(r), "Player")}
	if f.Spec, f.Games, err = s.chooseGame(f.Form); err != nil {
		return err
	}
	f.Agents, f.words = form.AgentsOf(s.catalog, f.Spec, s.Runs), themeOf(f.Spec).Reword
	if r.Method == http.MethodPost {
		if to, err := s.addTable(w, r, f); err != nil {
			return err
		} else if to != "" {
			return redirect(w, r, to)
		}
	}
	tab := r.URL.Path[1:]
	return show(w, r, formStatus(f.Form), "new-table", page{Title: form.Capital(tab), Tab: tab, Data: f})
}

// addTable returns the address of the form's new table, or "" if a field is wrong.
func (s *Server) addTable(w http.ResponseWriter, r *http.Request, f *tableForm) (string, error) {
	players := f.Int("players", usualSeats(f.Spec), f.Spec.MinSeats, f.Spec.MaxSeats)
	seat := engine.Seat(f.Int("seat", 1, 1, players) - 1)
	name, err := live.CheckName(f.Text("name", f.name))
	if err != nil {
		f.Fail("name", err.Error())
	}
	plan := live.Plan{Game: f.Setup(f.Spec, players, f.Rules(f.Spec)), Name: mygames.Key(f.Spec.Name), Invite: f.Playtest}
	if text := f.Text("seed", ""); text != "" {
		seed, err := strconv.ParseUint(text, 10, 64)
		if plan.Seed = &seed; err != nil {
			f.Fail("seed", "give a whole number, or leave it empty for a fresh deal")
		}
	}
	for n := 1; n <= players && plan.Game != nil; n++ {
		field, text := "rivals", f.Text("rivals", f.presetRival())
		if own := f.Text(seatField(n), ""); own != "" {
			field, text = seatField(n), own
		}
		if text, err = s.checkAgent(r.Context(), f.Agents, plan.Game, text); err != nil {
			f.Fail(field, reword(err))
		}
		plan.Agents = append(plan.Agents, text)
	}
	if len(f.Failed()) > 0 {
		return "", nil
	}
	if mygames.VersionOf(f.Spec.Name) != "" {
		plan.Digest = f.Spec.PlayDigest // a version's file is there for anybody to change
	}
	table, err := s.tables.Add(plan)
	if usage.Is(err) {
		f.Fail("form", err.Error())
		return "", nil
	} else if err != nil {
		return "", err
	}
	if f.Playtest {
		return "/tables/" + table.ID, nil
	}
	rememberName(w, name)
	person := live.Person{Name: name, Token: live.NewToken(), Host: true}
	if err := table.Join(person, seat); err != nil {
		return "", err
	}
	return "/seat/" + person.Token, table.Start()
}

// checkAgent makes an agent once, so that one that cannot play is refused in the form.
func (s *Server) checkAgent(ctx context.Context, known form.Agents, game *engine.Game, text string) (_ string, err error) {
	defer engine.Catch(&err)
	text, err = known.Check(text)
	if err != nil {
		return "", err
	}
	agent, err := s.catalog.Rehearsing().NewAgent(ctx, game, text)
	if err != nil {
		return "", err
	}
	return text, agents.Close(agent)
}

func usualSeats(spec *engine.Spec) int { return min(max(4, spec.MinSeats), spec.MaxSeats) }

func seatField(n int) string { return fmt.Sprint("agent.", n) }

func (f *tableForm) presetRival() string { return f.Agents.First("casual", "greedy", "mcts") }

func (f *tableForm) Name() form.Field { return f.Box("name", "Your name", "", f.name) }

func (f *tableForm) Players() form.Field {
	return f.Choice("players", "How many seats?", form.Numbers(f.Spec.MinSeats, f.Spec.MaxSeats), strconv.Itoa(usualSeats(f.Spec)))
}

func (f *tableForm) Rivals() form.Field {
	label := "Who do you play against?"
	if f.Playtest {
		label = "Who fills the empty seats?"
	}
	field := f.Choice("rivals", label, f.Agents.Options(), f.presetRival())
	for i, option := range field.Options {
		field.Options[i].Help = f.words(option.Help)
	}
	return field
}

// RuleFields returns those of the game's rules, in the words of its box.
func (f *tableForm) RuleFields() form.RuleSheet {
	sheet := f.RuleSheet(f.Spec)
	for _, group := range sheet.Groups {
		group.Help, group.Fields = f.words(group.Help), reworded(group.Fields, f.words)
	}
	return sheet
}

// BySeat returns the fields that few need: the person's seat, each seat's agent, and the seed.
func (f *tableForm) BySeat() (sheet struct {
	Fields []form.Field
	Open   bool
}) {
	if !f.Playtest {
		sheet.Fields = append(sheet.Fields, f.Choice("seat", "Your seat", form.Numbers(1, f.Spec.MaxSeats), "1"))
	}
	for n := 1; n <= f.Spec.MaxSeats; n++ {
		sheet.Fields = append(sheet.Fields, f.Box(seatField(n), fmt.Sprint("Agent in seat ", n), "", ""))
	}
	sheet.Fields = append(sheet.Fields, f.Box("seed", "Seed", "Empty for a fresh deal.", ""))
	for _, field := range sheet.Fields {
		sheet.Open = sheet.Open || field.Error != "" || field.Value != ""
	}
	return sheet
}

func lastName(r *http.Request) string {
	cookie, err := r.Cookie(nameCookie)
	if err != nil {
		return ""
	}
	name, _ := url.QueryUnescape(cookie.Value) // a mangled one is no name
	return name
}

func rememberName(w http.ResponseWriter, name string) {
	remember(w, nameCookie, url.QueryEscape(name), "/")
}

func remember(w http.ResponseWriter, name, value, path string) {
	const month = 30 * 24 * 60 * 60
	http.SetCookie(w, &http.Cookie{Name: name, Value: value, Path: path, MaxAge: month, HttpOnly: true, SameSite: http.SameSiteLaxMode})
}
