package web

import (
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/web/ask"
	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/experiments/match"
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

func (s *Server) command(t *testing.T, form url.Values) []string {
	t.Helper()
	q, err := s.question(form)
	if err != nil {
		t.Fatal(err)
	}
	study := q.Study()
	if study == nil {
		t.Fatalf("%v: %s is marked: %s", form, q.Failed()[0], q.Error(q.Failed()[0]))
	}
	return study.Repeat(experiments.Options{}).Args
}

func TestFormsMakeTheCommandThatTheyMean(t *testing.T) {
	s := newServer(t, Options{})
	for form, flags := range map[string][]string{
		"":               {"balance --game corgi-butt", "--vary players=3,4,5,6 --vary bones=6..24", "--want minutes=13..17 --want seat_gap=..5%"},
		"game=kuhhandel": {"--vary players=3,4,5 --vary animals=4..10"},
		"seats=8&vary=cats&vary=raising&values.cats=0+–+2;+4&rule.cats=2&rule.fine=1&want=seat_gap&most.seat_gap=2,5+%25": {
			"--rule fine=1", "--vary players=8 --vary cats=0..2,4 --vary raising=reopen,final-pass,shuffled", "--want seat_gap=..2.5%",
		},
		"values.bones=10+to+20+in+steps+of+5&budget=50k&seed=9":        {"bones=10..20:5", "--budget 50000", "--seed 9"},
		"question=who&agents=greedy&more-agents=mcts:sims=5&players=4": {"--players 4 --agents greedy,mcts:sims=5 --n 5000"},
		"game=kuhn&agents=random&agents=mcts&agents=ismcts":            {"tournament --game kuhn"},
	} {
		values, err := url.ParseQuery(strings.ReplaceAll(form, ";", "%3B"))
		if err != nil {
			t.Fatal(err)
		}
		args := s.command(t, values)
		for _, flag := range flags {
			if !strings.Contains(strings.Join(args, " "), flag) {
				t.Errorf("%s gives %q, without %s", form, args, flag)
			}
		}
		q, _ := s.question(values)
		if again := s.command(t, q.Again(args)); fmt.Sprint(again) != fmt.Sprint(args) {
			t.Errorf("asked again, %q becomes %q", args, again)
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
		{"budget", "lots", "whole number"},
		{"more-agents", "nobody", "Unknown agent"},
		{"rule.faces", "12", "add up"},
		{"seats", "", "at least one"},
	} {
		c.post("/ask", url.Values{bad[0]: {bad[1]}}.Encode()).mustMark(t, bad[0], bad[1], bad[2])
	}
}

func TestABadSheetIsMarked(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	run := c.upload("/ask", "step=start&more-agents=greedy", "notes.csv", []byte("players,mood\n4,good\n")).to
	c.await(run, "another look").mustMark(t, "sheet", "", "minutes")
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
	c.post("/ask", form).must(t, http.StatusOK, "It plays 60 games", "--agents greedy,random")
	run := c.goTo("/ask", form+"&step=start")
	page := c.await(run, "To repeat it")
	page.must(t, http.StatusOK, direct.Finding.Verdict[0], "game = ")
	for _, fact := range direct.Finding.Facts { // the digest among them
		page.must(t, http.StatusOK, fact.Value)
	}
	c.get("/runs").must(t, http.StatusOK, "by hand", filepath.Base(run))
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
	if left := c.server.queue.Jobs(); len(left) > 0 {
		t.Errorf("the queue still holds %+v", left)
	}
}
