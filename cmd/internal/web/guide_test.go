package web

import (
	"errors"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheGuideIsShownBesideItsGamesTable(t *testing.T) {
	s := newServer(t, Options{LAN: lan})
	c := owner(t, s)
	source, err := os.ReadFile("../../../experiments/critique/testdata/opening.star")
	if err = errors.Join(err, os.MkdirAll(filepath.Join(s.Runs, "games"), 0o777), os.WriteFile(filepath.Join(s.Runs, "games", "mine.star"), source, 0o666)); err != nil {
		t.Fatal(err)
	}
	guide := func(game string) string {
		return c.get(c.goTo("/play", "players=2&rivals=random&game="+game)).find(`data-guide="([^"]+)"`)
	}
	own, other := guide("mine:mine"), guide("kuhn")
	c.get(own).must(t, http.StatusOK, "There is no guide")
	c.await(c.goTo("/ask", "game=mine:mine&question=critique&seats=2&effort=0.1&no-mend=true&step=start"), "What was asked")
	page := c.get(own)
	if page.must(t, http.StatusOK, "For 2 players. Take the first rule", "Otherwise, make any move"); strings.Count(page.body, "<li>") < 2 {
		t.Errorf("the guide has no rule: %s", page.text())
	}
	c.get(other).must(t, http.StatusOK, "There is no guide")
	guest(t, s).get(own).must(t, http.StatusForbidden)
}
