package web

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/cmd/internal/web/live"
)

func TestForeignHostsAndOriginsAreRefused(t *testing.T) {
	home, shared := newServer(t, Options{}), newServer(t, Options{LAN: lan})
	for _, c := range []struct {
		server           *Server
		host, addr       string
		origin, fetchers string
		served           bool
	}{
		{home, ownHost, ownAddr, "", "", true},
		{home, "localhost:9000", "[::1]:1", "http://localhost:9000", "same-origin", true},
		{home, "[::1]:8470", ownAddr, "", "", true},
		{home, "evil.example:8470", ownAddr, "http://evil.example:8470", "same-origin", false},
		{home, "127.0.0.1.evil.example", ownAddr, "", "", false},
		{home, "", ownAddr, "", "", false},
		{home, ownHost, ownAddr, "http://evil.example", "", false},
		{home, ownHost, ownAddr, "http://127.0.0.1:9999", "", false},
		{home, ownHost, ownAddr, "null", "", false},
		{home, ownHost, ownAddr, "", "cross-site", false},
		{home, lanHost, ownAddr, "", "", false},
		{home, ownHost, lanAddr, "", "", false},
		{shared, lanHost, lanAddr, "http://" + lanHost, "", true},
		{shared, "192.0.2.8:8470", lanAddr, "", "", false},
		{shared, lanHost, lanAddr, "http://evil.example", "", false},
	} {
		from := &client{t: t, server: c.server, host: c.host, addr: c.addr}
		r := from.send("POST", "/join/none", nil, "Origin", c.origin, "Sec-Fetch-Site", c.fetchers)
		if want := map[bool]int{true: http.StatusNotFound, false: http.StatusForbidden}[c.served]; r.status != want {
			t.Errorf("%s from %s with origin %q and site %q: %d, want %d", c.host, c.addr, c.origin, c.fetchers, r.status, want)
		}
	}
}

func TestAGuestsLinkOpensOneSeatAndNothingElse(t *testing.T) {
	s := newServer(t, Options{LAN: lan})
	host, ann := owner(t, s), guest(t, s)
	table := host.goTo("/playtest", "game=claims&players=2")
	seat := ann.goTo(host.get(table).find(`id="link">http://192.0.2.7:8470([^<]*)`), "name=Ann")
	host.goTo(table+"/start", "")

	liar := guest(t, s)
	liar.host = ownHost
	for _, c := range []*client{ann, liar} {
		for _, path := range []string{
			"/", "/ask", "/play", "/playtest", "/runs", "/runs/x", "/runs/x/report", "/runs/x/game", "/runs/x/stop", "/runs/x/resume", "/games",
			"/side-by-side", "/records/x.jsonl/1", table, table + "/next", table + "/review", table + "/record", table + "/free", table + "/put-away",
			table + "/seats", table + "/seats/1", table + "/rules", "/rules", "/records/x.jsonl", "/mine", "/mine/x", "/mine/x/check", "/mine/x/versions", "/mine/x/restore",
		} {
			for _, method := range []string{"GET", "POST"} {
				if r := c.send(method, path, nil, "X-Forwarded-For", "127.0.0.1"); r.status != http.StatusForbidden {
					t.Errorf("a guest gets %d for %s %s", r.status, method, path)
				}
			}
		}
	}
	for _, path := range []string{seat + "/review", table + "/review", table + "/record"} {
		host.get(path).must(t, http.StatusConflict, "not over")
	}
	ann.send("GET", seat+"/review", nil, "X-Part", "analysis").must(t, http.StatusConflict)
	for _, path := range []string{"/", "/games", table} {
		if strings.Contains(host.get(path).body, seat) {
			t.Errorf("%s gives the host a guest's link", path)
		}
	}
	if page := ann.get(seat); page.status != http.StatusOK || strings.Contains(page.body, table) {
		t.Errorf("the guest's page has status %d, or leads to the host's", page.status)
	}
}

func TestNoRequestNamesAPathOutsideTheRunsFolder(t *testing.T) {
	outside := t.TempDir()
	s := newServer(t, Options{Runs: filepath.Join(outside, "runs")})
	policy, err := os.ReadFile("../../../sim/testdata/kuhn.policy")
	if err != nil {
		t.Fatal(err)
	}
	record := []byte(`{"game": "kuhn", "moves": []}`)
	for path, data := range map[string][]byte{"a.policy": policy, "a.jsonl": record, "runs/b.policy": policy, "runs/b.jsonl": record, "runs/playtests/x": nil} {
		path = filepath.Join(outside, path)
		if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, data, 0o666) != nil {
			t.Fatal("cannot write", path)
		}
	}
	names := []string{"../a", filepath.Join(outside, "a"), "playtests/../../a"}
	if os.Symlink(outside, filepath.Join(s.Runs, "link")) == nil {
		names = append(names, "link/a")
	}
	c := owner(t, s)
	c.goTo("/play", "game=kuhn&agent.2=policy:file=b.policy")
	c.get("/records/b.jsonl/1").must(t, http.StatusOK)
	for _, name := range names {
		for _, agent := range []string{"policy:file=", "POLICY: File = "} {
			agent += name + ".policy"
			c.post("/play", "game=kuhn&agent.2="+url.QueryEscape(agent)).mustMark(t, "agent.2", agent, "no file outside")
			c.ask("game=kuhn&more-agents="+url.QueryEscape(agent)).mustMark(t, "more-agents", agent, "no file outside")
		}
		c.ask("pace=sheet&sheet=../"+url.QueryEscape(name)+".jsonl").mustMark(t, "sheet", "", "no file outside")
		c.get("/records/"+url.PathEscape(name)+".jsonl/1").must(t, http.StatusNotFound)
		c.get("/runs/"+url.PathEscape(name)).must(t, http.StatusNotFound)
	}
	c.post("/play", "game=kuhn&bot=a%3Dtrue&agent.2=a").mustMark(t, "agent.2", "a", "Unknown agent")

	c.upload("seats=", "../../../escape.csv", []byte("players,minutes\n4,20\n"))
	if kept, _ := filepath.Glob(filepath.Join(s.Runs, "playtests", "*-escape.csv")); len(kept) != 1 {
		t.Errorf("the upload was kept as %q", kept)
	}
}

func TestNamesStayText(t *testing.T) {
	const name = `<img src=x>"face'`
	s := newServer(t, Options{})
	c := owner(t, s)
	seat := c.goTo("/play", "game=skull&players=2&rule.bones=1&rivals=greedy&name="+url.QueryEscape(name))
	c.playOut(seat)
	for _, path := range []string{seat, seat + "/review", "/games"} {
		page := c.get(path)
		if page.must(t, http.StatusOK, name); strings.Contains(page.body, "<img") {
			t.Errorf("%s holds the name as markup", path)
		}
	}
	for bad, why := range map[string]string{" ": "Give a name", "a\u202eb": "control", strings.Repeat("é", 21): "at most 20"} {
		c.post("/play", "name="+url.QueryEscape(bad)).mustMark(t, "name", bad, why)
	}
}

func TestLimits(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	c.post("/play", "name="+strings.Repeat("a", largestForm)).must(t, http.StatusRequestEntityTooLarge, "64 KiB")
	c.upload("", "big.csv", make([]byte, largestUpload+largestForm)).must(t, http.StatusRequestEntityTooLarge, "8 MiB")

	const form = "game=kuhn&rivals=random"
	var table string
	for range live.MaxOpen {
		table = c.goTo("/playtest", form)
	}
	c.post("/playtest", form).must(t, http.StatusUnprocessableEntity, "64 games are unfinished")
	c.goTo(table+"/put-away", "")
	c.goTo("/playtest", form)
}

// FuzzRequest sends any form to each page that reads one. None may fail the server.
func FuzzRequest(f *testing.F) {
	s := newServer(f, Options{LAN: lan})
	c := owner(f, s)
	live := c.goTo("/play", "game=kuhhandel&rivals=random")
	done := c.goTo("/play", "game=claims&rule.hand=1&rivals=random")
	c.playOut(done)
	table := c.goTo("/playtest", "rivals=random")
	invite := c.get(table).find(`href="(/join/\w+)"`)
	routes := []string{
		"GET /ask", "GET /play", "GET /runs", "GET /side-by-side", "GET " + table, "GET " + done + "/review", "GET " + done + "/next",
		"POST /play", "POST " + live + "/move", "POST " + invite, "POST " + table + "/free", "POST /mine", "GET /rules", "READ /ask",
	}
	for i := range routes {
		f.Add(uint8(i), "game=skull&players=3&seat=2&at=0&as=1&changes=0&move=auction&name=Bo&rule.cats=1&agent.2=greedy:trap=1&run=a&run=b&from=1")
		f.Add(uint8(i), "vary=bones&values.bones=6+to+9+by+2,1&want=minutes&least.minutes=1,5&verb=offer&part=10&at=-1&seat=-128&players=99&%zz")
	}
	f.Add(uint8(len(routes)-1), "question=who&agents=&more-agents=a:b=c,,&games=1e99")
	f.Fuzz(func(t *testing.T, route uint8, form string) {
		method, path, _ := strings.Cut(routes[int(route)%len(routes)], " ")
		values, _ := url.ParseQuery(form)
		c := owner(t, s)
		var r reply
		switch {
		case method == "READ": // a question, short of playing its games
			if q, err := s.question(values); err == nil {
				if config, ok := q.Config(); ok && config.Options().Complete() != nil {
					t.Errorf("%s is taken, and its Config is not", form)
				}
			}
		case method == "POST":
			r = c.post(path, form)
		case strings.HasSuffix(path, "/next") && values.Get("changes") != "0" && values.Has("changes"): // it may rightly wait
		default:
			r = c.get(path + "?" + values.Encode())
		}
		if r.status >= http.StatusInternalServerError {
			t.Errorf("%s %s: %d %s", method, path, r.status, r.text())
		}
		if table, _ := s.tables.Seat(strings.TrimPrefix(r.to, "/seat/")); path == "/play" && table != nil {
			c.goTo("/tables/"+table.ID+"/put-away", "")
		}
	})
}
