package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/engine/games"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/balance"
	"github.com/bluffsim/bluffsim/experiments/match"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// await asks for a page until it holds a text.
func (c *client) await(path, text string) reply {
	for {
		r := c.get(path)
		if strings.Contains(r.text(), text) {
			return r
		} else if !strings.Contains(r.body, `id="progress"`) {
			c.t.Fatalf("%s never said %q: %d %s", path, text, r.status, r.text())
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// ask sends a form, and follows it to its cost or back to its marks.
func (c *client) ask(form string) reply { return c.get(c.goTo("/ask", form)) }

var commandLineWords = regexp.MustCompile(`--[a-z]|simulate [a-z-]|Ctrl-C|seat_gap|\.star|\{[a-z-]+\}`)

// mustBePlain checks that a page has no flag, command or path.
func (c *client) mustBePlain(r reply) {
	c.t.Helper()
	if text := r.text(); commandLineWords.MatchString(text) || strings.Contains(text, c.server.Runs) {
		c.t.Errorf("the page has %q or a path: %s", commandLineWords.FindString(text), text)
	}
}

func (s *Server) config(t *testing.T, form url.Values) experiments.Any {
	t.Helper()
	q, err := s.question(form)
	if err != nil {
		t.Fatal(err)
	}
	config, ok := q.Config()
	if !ok {
		t.Fatalf("%v: %s is marked: %s", form, q.Failed()[0], q.Error(q.Failed()[0]))
	}
	return config
}

func argsOf(config experiments.Any) string {
	return strings.Join(experiments.Repeat(config, experiments.Options{}).Args, " ")
}

func TestFormsMakeTheCommandThatTheyMean(t *testing.T) {
	s := newServer(t, Options{})
	for form, flags := range map[string][]string{
		"":               {"balance --game corgi-butt", "--vary players=3,4,5,6 --vary bones=6..24", "--want minutes=13..17 --want seat_gap=..5%"},
		"game=kuhhandel": {"--vary players=3,4,5 --vary animals=4..10"},
		"seats=8&vary=cats&vary=raising&values.cats=0+–+2;+4&rule.cats=2&rule.fine=1&want=seat_gap&most.seat_gap=2,5+%25": {
			"--rule fine=1", "--vary players=8 --vary cats=0..2,4 --vary raising=reopen,final-pass,shuffled", "--want seat_gap=..2.5%",
		},
		"values.bones=10+to+20+in+steps+of+5&budget=50,000&seed=9":     {"bones=10..20:5", "--budget 50000", "--seed 9"},
		"question=who&agents=greedy&more-agents=mcts:sims=5&players=4": {"--players 4 --agents greedy,mcts:sims=5 --seed 1 --n 5000"},
		"game=kuhn&agents=random&agents=mcts&agents=ismcts":            {"tournament --game kuhn"},
	} {
		values, err := url.ParseQuery(strings.ReplaceAll(form, ";", "%3B"))
		if err != nil {
			t.Fatal(err)
		}
		config := s.config(t, values)
		for _, flag := range flags {
			if !strings.Contains(argsOf(config), flag) {
				t.Errorf("%s gives %s, without %s", form, argsOf(config), flag)
			}
		}
		q, _ := s.question(url.Values{"game": {cmp.Or(values.Get("game"), "corgi-butt")}, "question": {values.Get("question")}})
		q.Fill(config)
		if again := argsOf(s.config(t, q.Values())); again != argsOf(config) {
			t.Errorf("asked again, %s becomes %s", argsOf(config), again)
		}
	}
}

func TestABadQuestionIsMarkedWhereItStands(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	for _, bad := range [][3]string{
		{"values.bones", "6 to lots", "whole number"},
		{"values.bones", "0 to 9", "from 1 to 1000"},
		{"values.bones", "24 to 6", "low to high"},
		{"values.bones", "1,000", "thousands"},
		{"most.minutes", "5", "lower bound"},
		{"most.minutes", "1.500", "two ways"},
		{"least.minutes", "a while", "plain number"},
		{"most.seat_gap", "300", "percentage"},
		{"same", "cats", "Rules to try"},
		{"more-vary", "policy.file=a,b", "cannot vary a file"},
		{"budget", "lots", "whole number"},
		{"more-agents", "nobody", "Unknown agent"},
		{"rule.faces", "12", "add up"},
		{"seats", "", "at least one"},
	} {
		page := c.ask(url.Values{bad[0]: {bad[1]}}.Encode())
		page.mustMark(t, bad[0], bad[1], bad[2])
		c.mustBePlain(page)
	}
}

func TestTheCostPageReadsTheSheet(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	for name, says := range map[string][2]string{
		"notes.csv": {"players,mood\n4,good\n", "minutes"},
		"photo.png": {"\x89PNG\r\n\x1a\n\x00\x00", ""},
		"long.csv":  {strings.Repeat("4,20\n", 300_000), "1 MB"},
	} {
		page := c.get(c.upload("more-agents=greedy", name, []byte(says[0])).to)
		page.mustMark(t, "sheet", "", says[1])
		page.must(t, http.StatusUnprocessableEntity, name)
		c.mustBePlain(page)
	}
}

// The run is made elsewhere, from a sheet that is then deleted.
func TestAskingAgainKeepsEveryOption(t *testing.T) {
	s := newServer(t, Options{})
	c, sheet := owner(t, s), filepath.Join(t.TempDir(), "evenings.csv")
	if err := os.WriteFile(sheet, []byte("players,hand,minutes\n2,3,6\n2,4,9\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	config := balance.Config{
		Setup: sim.Setup{Game: "claims", Agents: []string{"greedy"}, Seed: new(uint64(7))}, Playtests: sheet,
		Vary: []string{"players=2", "hand=2..6:2", "greedy.noise=0,0.1"}, Want: []string{"minutes=8..10", "seat_gap=..50%", "moves.p50=1.."},
		Same: []string{"hand"}, Skilled: "random", SkilledBudget: 100, Budget: 3000,
	}
	_, err := experiments.Run(t.Context(), config, experiments.Options{Workers: 1, Dir: filepath.Join(s.Runs, "a")})
	if err = errors.Join(err, os.Remove(sheet)); err != nil {
		t.Fatal(err)
	}
	to, _ := url.Parse(c.get("/runs/a/again").to)
	again := s.config(t, to.Query())
	config.Playtests = again.Options().Find("playtests").Texts()[0]
	if want := argsOf(experiments.Of(config)); argsOf(again) != want || !strings.HasSuffix(config.Playtests, "-evenings.csv") {
		t.Errorf("got  %s\nwant %s", argsOf(again), want)
	}

	page := c.get("/runs/a")
	page.must(t, http.StatusOK, "hand=4", "evenings.csv")
	if play := page.find(`href="(/play\?[^"]*)">Play these rules`); !strings.Contains(play, "rule.hand=4") {
		t.Errorf("the pick is played at %s", play)
	}
	if play := c.get("/runs/a/game").find(`href="(/play\?[^"]*)">Play these rules`); !strings.Contains(play, "rule.hand=4") {
		t.Errorf("the game that is watched is played at %s", play)
	}
	for _, path := range []string{"/runs/a", "/runs", to.String(), to.String() + "&step=cost"} {
		c.mustBePlain(c.get(path))
	}
}

func TestEveryQuestionTakesOneOfTheOwnersGames(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	source, err := games.Source("no-thanks")
	if err = errors.Join(err, os.MkdirAll(filepath.Join(s.Runs, "games"), 0o777), os.WriteFile(filepath.Join(s.Runs, "games", "mine.star"), source, 0o666)); err != nil {
		t.Fatal(err)
	}
	for _, form := range []string{"question=who&agents=random&games=12", "seats=3&more-agents=random&budget=300"} {
		cost := c.ask("game=mine:mine&" + form)
		cost.must(t, http.StatusOK, "version 1")
		run := c.goTo("/ask", "game=mine:mine&step=start&"+form)
		page := c.await(run, "What was asked")
		page.must(t, http.StatusOK, "version 1")
		for _, r := range []reply{cost, page, c.get("/runs"), c.get(c.get(run + "/again").to), c.ask("game=mine:mine&more-agents=nobody")} {
			c.mustBePlain(r)
		}
	}
}

func TestWhatIsWrongWithOneOfTheOwnersGames(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	source, err := os.ReadFile("../../../experiments/critique/testdata/opening.star")
	if err = errors.Join(err, os.MkdirAll(filepath.Join(s.Runs, "games"), 0o777), os.WriteFile(filepath.Join(s.Runs, "games", "mine.star"), source, 0o666)); err != nil {
		t.Fatal(err)
	}
	const form = "game=mine:mine&question=critique&seats=2&effort=0.1&no-mend=true"
	c.ask(form).must(t, http.StatusOK, "What is wrong with", "version 1", "Up to 15 minutes")
	run := c.goTo("/ask", form+"&step=start")
	page := c.await(run, "What was asked")
	page.must(t, http.StatusOK, "version 1")
	c.mustBePlain(page)
	c.get("/runs").must(t, http.StatusOK, "Effort: 0.1")
	if again := c.get(c.get(run + "/again").to); again.find(`name="effort" value="([^"]*)"`) != "0.1" || again.find(`name="seats" value="(\d)" checked`) != "2" {
		t.Errorf("asked again, it is %s", again.text())
	}
	c.get(page.find(`href="([^"]*)">Watch a game that shows it`)).must(t, http.StatusOK, "Back to the answer")
}

func TestTheCostIncludesLearning(t *testing.T) {
	c := owner(t, newServer(t, Options{Catalog: sim.Builtin()}))
	c.ask("question=who&agents=casual&games=4&rule.faces=6").must(t, http.StatusOK, "have to learn these rules")
}

func TestAFailureOutlivesTheServer(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	run := c.upload("question=who&game=claims&agents=greedy&games=4&step=start", "seconds.csv", []byte("players,minutes\n2,900\n")).to
	c.await(run, "could not be answered")
	s.Close()
	c = owner(t, newServer(t, Options{Runs: s.Runs}))
	for _, path := range []string{run, "/runs"} {
		c.get(path).must(t, http.StatusOK, "times as long as simulated ones")
		c.mustBePlain(c.get(path))
	}
	c.goTo(run+"/remove", "")
	c.get("/runs").must(t, http.StatusOK, "Nothing has been asked yet")
}

// This is the queue of the second release.
func TestASavedQueueGoesOn(t *testing.T) {
	runs := t.TempDir()
	const queue = `[{"name":"20261201-101500-match","title":"Who wins Claims?","question":{"agents":["","greedy"],"game":["claims"],"games":["20"],` +
		`"more-agents":["random:noise=0.5"],"players":["2"],"question":["who"],"rule.hand":["2"],"seed":["3"]}},` +
		`{"name":"20261201-101501-match","title":"Stored","more":{"Games":0,"Budget":0,"AllowChange":false}}]`
	if err := os.WriteFile(filepath.Join(runs, "queue.json"), []byte(queue), 0o666); err != nil {
		t.Fatal(err)
	}
	owner(t, newServer(t, Options{Runs: runs})).await("/runs/20261201-101500-match", "What was asked").must(t, http.StatusOK, "greedy; random:noise=0.5", "Hand: 2", "20, seed 3")
}

func TestAnAnswerIsAnOrdinaryRun(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	config := match.Config{Setup: sim.Setup{Game: "corgi-butt", Players: 3, Agents: []string{"greedy", "random"}}, Games: 60}
	direct, err := experiments.Run(t.Context(), config, experiments.Options{Workers: 1, Dir: filepath.Join(s.Runs, "by hand")})
	if err != nil {
		t.Fatal(err)
	}
	const form = "question=who&agents=greedy&agents=random&games=60"
	c.ask(form).must(t, http.StatusOK, "It plays 60 games", "greedy; random")
	run := c.goTo("/ask", form+"&step=start")
	page := c.await(run, "What was asked")
	c.mustBePlain(page)
	c.get(run+"/study").must(t, http.StatusOK, "game = ")
	page.must(t, http.StatusOK, direct.Finding.Verdict[0])
	for _, fact := range direct.Finding.Facts { // the digest among them
		page.must(t, http.StatusOK, fact.Value)
	}
	c.goTo(run+"/name", "title=The+<first>+try")
	c.get("/runs").must(t, http.StatusOK, "The <first> try", "Games: 60")
	c.goTo(run+"/remove", "")
	c.get(run).must(t, http.StatusNotFound, "put it back")
	c.goTo(run+"/put-back", "")
	c.get("/side-by-side?run=by+hand&run="+filepath.Base(run)).must(t, http.StatusOK, "no setting that the other lacks")
	c.get("/side-by-side?run=by+hand").must(t, http.StatusBadRequest, "exactly two")
	c.get("/runs/by%20hand/report").must(t, http.StatusOK, "Simulation report")
	c.get(run+"/game?index=7").must(t, http.StatusOK, "Game 7")
	c.get(run+"/game?index=60").must(t, http.StatusBadRequest)
}

func TestTheQueueHasALimitAndOutlivesTheServer(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	const endless = "game=kuhn&agents=random&games=1e11&step=start&seed="
	var runs []string
	for seed := range ask.MaxQueued {
		runs = append(runs, c.goTo("/ask", fmt.Sprint(endless, seed)))
	}
	if again := c.goTo("/ask", endless+"1"); again != runs[1] {
		t.Errorf("a second tap on Start queued %s beside %s", again, runs[1])
	}
	c.post("/ask", endless+"99").must(t, http.StatusUnprocessableEntity, "8 studies are running or waiting")
	c.await(runs[0], "games played")
	s.Close()

	c = owner(t, newServer(t, Options{Runs: s.Runs}))
	c.get(runs[7]).must(t, http.StatusOK, "Waiting behind 7")
	for _, run := range runs[1:] {
		c.goTo(run+"/stop", "")
	}
	c.await(runs[0], "games played")
	c.goTo(runs[0]+"/stop", "")
	c.await(runs[0], "Resume").must(t, http.StatusOK, "Not finished")
	c.get(runs[1]).must(t, http.StatusOK, "Stopped before its first game")

	// Progress goes on from the games that are stored.
	info, _ := experiments.Open[*match.Result](t.Context(), filepath.Join(s.Runs, filepath.Base(runs[0])))
	c.goTo(runs[0]+"/resume", "")
	c.goTo(runs[1]+"/resume", "")
	if played, _ := usage.Count(form.Ungrouped(c.await(runs[0], "games played").find(`<b>([\d,]+)</b> games played`))); played < info.Games {
		t.Errorf("after %d games it goes on from %d", info.Games, played)
	}
	c.await(runs[0], "left.")
	c.get(runs[1]).must(t, http.StatusOK, "Waiting behind 1")
}
