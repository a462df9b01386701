package web

import (
	"encoding/json"
	"errors"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/kuhn"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

func (s *Server) tableAt(seat string) (id string, r record.Record) {
	table, _ := s.tables.Seat(strings.TrimPrefix(seat, "/seat/"))
	return table.ID, table.Record()
}

func TestEveryGameIsPlayedToItsEndAndReviewed(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	for _, spec := range s.catalog.Games() {
		seat := c.goTo("/play", "rivals=random&seat=2&seed=3&rule.bones=2&rule.hand=2&rule.animals=4&rule.swap_limit=0&rule.overbid=forbid&rule.ranks=2&rule.suits=2&rule.tokens=1&rule.dice=2&rule.highest=14&game="+spec.Name)
		c.playOut(seat).must(t, http.StatusOK, "win")
		id, _ := s.tableAt(seat)
		saved, err := record.Parse([]byte(c.get("/tables/" + id + "/record").body))
		if err != nil {
			t.Fatal(err)
		}
		if played, err := saved.Replay(s.catalog); err != nil || played.Verdict().Status != "over" || !slices.Equal(saved.People, []int{2}) {
			t.Errorf("%s: the record %+v does not play to its end: %v", spec.Name, saved, err)
		}
		c.get(seat+"/review?at=3&as=1").must(t, http.StatusOK, "Move 3 of")
		c.get(seat+"/review?at=99999").must(t, http.StatusNotFound)
	}
}

func TestADoubleTapPlaysOnce(t *testing.T) {
	s := newServer(t, Options{})
	seat := owner(t, s).goTo("/play", "players=2&rivals=greedy&agent.2=greedy:trap=0")
	var taps sync.WaitGroup
	for range 8 {
		taps.Go(func() { owner(t, s).post(seat+"/move", "at=0&move=place+butt").must(t, http.StatusSeeOther) })
	}
	taps.Wait()
	c := owner(t, s)
	c.turn(seat)
	c.post(seat+"/move", "at=0&move=place+face").must(t, http.StatusConflict)
	c.post(seat+"/move", "at=2&move=bet+9").must(t, http.StatusBadRequest, "not a legal move")
	_, played := s.tableAt(seat)
	if len(played.Moves) != 2 || played.Moves[0] != "place butt" {
		t.Fatalf("the moves are %q", played.Moves)
	}
	// Repeating the rival's move must not tell whether it was guessed right.
	c.post(seat+"/move", "at=1&move="+played.Moves[1]).must(t, http.StatusConflict)
}

func TestAKilledServerComesBackToTheSamePosition(t *testing.T) {
	s := newServer(t, Options{})
	c := owner(t, s)
	seat := c.goTo("/play", "game=claims&players=3&rivals=greedy")
	for range 3 {
		c.playFirst(seat, c.turn(seat))
	}
	c.turn(seat)
	before := c.get(seat)

	// The copy is what a kill leaves: no goodbye, and perhaps half a line.
	runs := t.TempDir()
	id, sofar := s.tableAt(seat)
	path := filepath.Join(runs, "tables", id+".jsonl")
	err := os.CopyFS(runs, os.DirFS(s.Runs))
	journal, _ := os.ReadFile(path)
	if err = errors.Join(err, os.WriteFile(path, append(journal, `{"time":"20`...), 0o600), os.WriteFile(filepath.Join(runs, "tables", "bad.jsonl"), []byte("?\n"), 0o600)); err != nil {
		t.Fatal(err)
	}
	c = owner(t, newServer(t, Options{Runs: runs}))
	if after := c.get(seat); after != before {
		t.Errorf("after the restart:\n%s\nbefore:\n%s", after.text(), before.text())
	}
	c.playOut(seat)
	c.get("/games").must(t, http.StatusOK, "Clover (greedy)", "Won by", "bad.jsonl: line 1")

	_, whole := newServer(t, Options{Runs: runs}).tableAt(seat)
	if len(whole.Winners) == 0 || !slices.Equal(whole.Moves[:len(sofar.Moves)], sofar.Moves) || whole.Seconds[len(sofar.Moves)] != 0 {
		t.Errorf("the saved game is %+v; the move across the restart must have no time", whole)
	}
}

func TestAMoveThatCannotBeSavedIsNotPlayed(t *testing.T) {
	first := newServer(t, Options{})
	seat := owner(t, first).goTo("/play", "players=2&rivals=greedy")
	second := owner(t, newServer(t, Options{Runs: first.Runs}))
	owner(t, first).goTo(seat+"/move", "at=0&move=place+cat")
	second.post(seat+"/move", "at=0&move=place+face").must(t, http.StatusInternalServerError, "running twice")
	if at := second.get(seat).at(); at != "0" {
		t.Errorf("the table went on to move %s", at)
	}
}

// A user's own game and agent, of which the app knows nothing.
func TestTheCatalogFillsTheFormsAndAnAgentsFailureCanBeRetried(t *testing.T) {
	spec := *kuhn.Spec
	spec.Name, spec.Title, spec.Rules = "mine", "My Poker", []engine.Param{{Name: "table_talk", Help: "words allowed", Default: 4, Max: 9}}
	var broken atomic.Bool
	broken.Store(true)
	catalog := &sim.Catalog{}
	catalog.AddGame(&spec, agents.Spec{Name: "moody", New: func(*engine.Game, engine.Values) (agents.Agent, error) {
		return agents.Func(func(v engine.View, _ *engine.Rand) engine.Move {
			if broken.Load() {
				panic("in a mood")
			}
			return v.MoveAt(0)
		}), nil
	}})
	s := newServer(t, Options{Catalog: catalog})
	c := owner(t, s)
	c.get("/play").must(t, http.StatusOK, "My Poker", "Table talk", "Words allowed.", "moody")
	if tried := c.get("/ask").find(`name="values.table_talk" value="([^"]*)"`); tried != "2, 4, 6" {
		t.Errorf("the form would try %q", tried)
	}
	seat := c.goTo("/play", "seat=2&rule.table_talk=7")
	c.get(seat).must(t, http.StatusOK, "Table talk: 7")
	table := s.tables.Tables()[0]
	for now := table.Now(); now.Trouble == nil; {
		now = table.Wait(t.Context(), len(now.Moves), now.Changes)
	}
	c.get(seat).must(t, http.StatusOK, "The game has stopped", "in a mood")
	broken.Store(false)
	c.goTo(seat+"/retry", "")
	c.playOut(seat)
}

func TestRulesThatDoNotFitAreMarked(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	c.post("/play", "rule.bones=0").mustMark(t, "rule.bones", "0", "from 1 to 1000")
	c.post("/play", "rule.faces=12").mustMark(t, "rule.faces", "12", "add up")
	c.post("/play", "game=claims&players=6&rule.hand=7").mustMark(t, "rule.hand", "7", "at most 6")
	c.post("/play", "agent.3=gredy").mustMark(t, "agent.3", "gredy", `did you mean "greedy"`)
	c.post("/play", "players=3&seat=4").mustMark(t, "seat", "", "from 1 to 3")
}

func TestAPageCannotNameAGameFile(t *testing.T) {
	owner(t, newServer(t, Options{})).get("/play?game=../../../engine/games/blank.star").must(t, http.StatusBadRequest, "Unknown game")
}

func TestAPlaytest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // for its clock
		s := newServer(t, Options{LAN: lan})
		host, ann, bo := owner(t, s), guest(t, s), guest(t, s)
		table := host.goTo("/playtest", "game=claims&players=3&rule.hand=1&rivals=greedy")
		invite := host.get(table).find(`href="(/join/\w+)"`)
		host.post(table+"/start", "").must(t, http.StatusBadRequest, "Nobody has joined")
		seats := []string{ann.goTo(invite, "name=Ann"), ""}
		bo.post(invite, "name=ann").mustMark(t, "name", "ann", "add an initial")
		seats[1] = bo.goTo(invite, "name=Bo")
		stray := guest(t, s).goTo(invite, "name=Stray")
		guest(t, s).post(invite, "name=Late").mustMark(t, "name", "Late", "All 3 seats are taken")
		host.goTo(table+"/free", "seat=3")
		guest(t, s).get(stray).must(t, http.StatusNotFound)
		host.goTo(table+"/start", "")
		guest(t, s).get(invite).must(t, http.StatusConflict, "has begun")
		if again := ann.get(invite).to; again != seats[0] {
			t.Errorf("scanning the code again leads to %q", again)
		}

		lost := seats[1]
		seats[1] = guest(t, s).goTo(host.link(table+"/seats/2"), "name=Bo")
		bo.get(lost).must(t, http.StatusNotFound)
		for i, mover := range []int{0, 1, 1, 0} {
			frame := ann.turn(seats[mover])
			ann.post(seats[1-mover]+"/move", "move=accept&at="+frame.at()).must(t, http.StatusConflict)
			time.Sleep(time.Duration(i+1) * 1500 * time.Millisecond)
			ann.playFirst(seats[mover], frame)
		}
		bo.get(seats[1]+"/review").must(t, http.StatusOK)

		host.post("/ask", "game=claims&pace=playtests&seats=")
		kept, _ := filepath.Glob(filepath.Join(s.Runs, "playtests", "*-1 game played here"))
		data, _ := os.ReadFile(strings.Join(kept, ""))
		var played record.Record
		if err := json.Unmarshal(data, &played); err != nil {
			t.Fatal(kept, err)
		}
		// Three deals; Ann claims; Bo answers and claims; the agent does both; Ann answers.
		if !slices.Equal(played.Seconds, []float64{0, 0, 0, 1.5, 3, 4.5, 0, 0, 6}) || played.Duration != 15 || !slices.Equal(played.Agents, []string{"Ann", "Bo", "greedy"}) {
			t.Errorf("the playtest was kept as %s", data)
		}
	})
}

func TestOnlyThinkingIsTimedAndASpoiledGameIsLeftOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t, Options{LAN: lan})
		host, ann := owner(t, s), guest(t, s)
		table := host.goTo("/playtest", "players=2&rivals=greedy&seed=1")
		seat := ann.goTo(host.get(table).find(`href="(/join/\w+)"`), "name=Ann")
		host.goTo(table+"/start", "")
		play := func(after time.Duration, thought string) {
			frame := ann.turn(seat)
			time.Sleep(after)
			ann.goTo(seat+"/move", "at="+frame.at()+"&thought="+thought+"&move="+url.QueryEscape(frame.find(`name="move" value="([^"]+)"`)))
		}
		play(time.Minute, "3")    // the rest behind the rules, or in a stalled connection
		play(2*time.Second, "99") // a page cannot have counted more than the server
		ann.turn(seat)
		time.Sleep(time.Minute) // her phone has died
		seat = guest(t, s).goTo(host.link(table+"/seats/1"), "name=Ann")
		play(4*time.Second, "")
		host.goTo(table+"/put-away", "")

		_, kept := s.tableAt(seat)
		if timed := slices.DeleteFunc(kept.Seconds, func(x float64) bool { return x == 0 }); !slices.Equal(timed, []float64{3, 2, 4}) || kept.Duration != 9 {
			t.Errorf("the moves took %v seconds, and the game %v", timed, kept.Duration)
		}
		offered := func(c *client) bool { return strings.Contains(c.get("/ask").text(), "1 playtest held here") }
		if !offered(host) {
			t.Error("a game that was put away is not offered")
		}
		host.goTo(table+"/leave-out", "")
		host = owner(t, newServer(t, Options{Runs: s.Runs}))
		if host.get("/games").must(t, http.StatusOK, "left out", "Count it"); offered(host) {
			t.Error("after a restart, a game that was left out is offered")
		}
		if host.goTo(table+"/count", ""); !offered(host) {
			t.Error("a game that counts again is not offered")
		}
	})
}

func TestAGameGoesOnWhileItsAgentsLearn(t *testing.T) {
	hold := make(chan struct{})
	s := newServer(t, Options{Catalog: sim.Builtin().WithLearning(t.Context(), sim.Learning{Workers: 1, Say: func(string, ...any) { <-hold }})})
	c := owner(t, s)
	c.goTo("/mine", "title=Tales")
	seat := c.goTo("/play", "game=mine:tales&players=2&seat=2&rivals=casual:learn=0.0003&seed=1&rule.goal=4") // a network is shipped for the usual goal
	c.turn(seat)
	c.get(seat).must(t, http.StatusOK, "The agents are learning these rules")
	if _, sofar := s.tableAt(seat); sofar.Agents[0] != "casual:learn=0" {
		t.Errorf("the record names %q for the stand-in", sofar.Agents)
	}
	close(hold)
	table := s.tables.Tables()[0]
	for now := table.Now(); now.Learning > 0; {
		now = table.Wait(t.Context(), len(now.Moves), now.Changes)
	}
	c.playOut(seat)
	if _, whole := s.tableAt(seat); !strings.Contains(whole.Agents[0], ", then casual") {
		t.Errorf("the record names %q", whole.Agents)
	}
	c.send("GET", seat+"/review", nil, "X-Part", "analysis").must(t, http.StatusOK, "once it has learned them", "Learn them now")
}

// link returns the path in the code that a page shows.
func (c *client) link(page string) string {
	return c.get(page).find(`id="link">http://192.0.2.7:8470([^<]*)`)
}

func TestAHostCanAlwaysGoOn(t *testing.T) {
	s := newServer(t, Options{LAN: lan})
	host, ann, phone, late := owner(t, s), guest(t, s), guest(t, s), guest(t, s)
	table := host.goTo("/playtest", "game=claims&players=3&rule.hand=2&rivals=greedy")
	invite := host.link(table)

	// Ann never gets the answer to her request, sends it again, and then scans the code again.
	form := "name=Ann&token=" + ann.get(invite).find(`name="token" value="(\w+)"`)
	seat := guest(t, s).goTo(invite, form)
	if again, scanned := guest(t, s).goTo(invite, form), ann.get(invite).to; again != seat || scanned != seat {
		t.Errorf("Ann has %s, %s and %s", seat, again, scanned)
	}
	own := host.goTo(invite, "name=Host")
	if back := host.goTo(table+"/start", ""); back != own || !strings.Contains(host.get("/games").body, own) || !strings.Contains(host.get(table).body, own) {
		t.Errorf("the host is led to %s, and not back to %s", back, own)
	}
	if scan := host.link(table + "/seats"); scan != invite {
		t.Errorf("the table's code is now %q", scan)
	}

	// Showing a code, however often, takes nobody's seat.
	code := host.link(table + "/seats/1")
	phone.get(code).must(t, http.StatusOK, "You take over the seat of Ann")
	if ann.get(seat).must(t, http.StatusOK); host.link(table+"/seats/1") != code {
		t.Error("a reload gives another code")
	}
	moved := phone.goTo(code, "name=Ann")
	host.get(table + "/seats/1")
	ann.get(seat).must(t, http.StatusNotFound)
	ann.get(code).must(t, http.StatusConflict, "has been used")
	phone.playFirst(moved, phone.turn(moved))
	host.playFirst(own, host.turn(own))

	late.get(invite).must(t, http.StatusConflict, "Ask the host for the code")
	third := late.goTo(host.link(table+"/seats/3"), "name=Cy")
	host.goTo(table+"/free", "seat=1")
	phone.get(moved).must(t, http.StatusNotFound)
	for range 2 {
		host.playFirst(own, host.turn(own))
		late.playFirst(third, late.turn(third))
		late.playFirst(third, late.turn(third))
		if frame := host.turn(own); !frame.over() {
			host.playFirst(own, frame)
		}
	}
	host.get(own).must(t, http.StatusOK, "Ann greedy", "Review the game")
	_, saved := newServer(t, Options{Runs: s.Runs}).tableAt(own)
	if !slices.Equal(saved.Agents, []string{"Ann, then greedy", "Host", "Cy"}) || !slices.Equal(saved.People, []int{2, 3}) {
		t.Errorf("the record has %q, and the people %v", saved.Agents, saved.People)
	}
}

func TestTheLastReleasesTablesAndQueueOpen(t *testing.T) {
	runs := t.TempDir()
	if err := os.CopyFS(runs, os.DirFS("testdata/release2")); err != nil {
		t.Fatal(err)
	}
	s := newServer(t, Options{Runs: runs})
	c := owner(t, s)
	c.get("/runs").must(t, http.StatusOK, "Who wins Corgi Butt?", "Who wins Claims?")
	c.get("/games").must(t, http.StatusOK, "Won by Ann", "Ann, Bo, Dumpling (greedy)", "At move 7")
	c.get("/seat/kys5rnaydrlehbft/review?at=6").must(t, http.StatusOK, "Ann claims a rooster, holding a donkey")
	const ann, bo, boBefore = "/seat/muh3dky2ohkmqgj2", "/seat/x4iuxg5jvlpjs7wr", "/seat/hjbyopbnnpiywzjx"
	c.get(boBefore).must(t, http.StatusNotFound)
	c.playFirst(ann, c.turn(ann))
	c.turn(bo).must(t, http.StatusOK, "Bo lays down a face")
}

func TestABadLineBarsNoOtherRecord(t *testing.T) {
	s := newServer(t, Options{})
	const good = `{"game": "kuhn", "moves": ["deal king"]}` + "\n"
	if err := os.WriteFile(filepath.Join(s.Runs, "a.jsonl"), []byte("oops\n"+good+`{"game": "kuhn", "moves": ["bet"]}`+"\n"+good), 0o666); err != nil {
		t.Fatal(err)
	}
	c := owner(t, s)
	c.get(c.get("/games").find(`href="(/records/[^"]+)"`)).must(t, http.StatusOK, "Line 1 cannot be played", "Kuhn poker Line 2", "Line 3 cannot be played. Move 1", "Kuhn poker Line 4")
	if next := c.get("/records/a.jsonl/2").find(`href="(\d+)">The next one`); next != "4" {
		t.Errorf("after line 2 comes %q", next)
	}
}

func TestSkullIsSetUpInItsOwnWords(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	for _, path := range []string{"/play?game=skull", "/rules?game=skull&rule.bones=3&rule.butts=2"} {
		page := c.get(path)
		if text := strings.NewReplacer("Corgi Butt", "").Replace(page.text()); page.status != http.StatusOK || regexp.MustCompile(`(?i)bone|butt`).MatchString(text) {
			t.Errorf("%s: %s", path, text)
		}
	}
}
