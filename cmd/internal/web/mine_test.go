package web

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine/games"
)

// An editing is one tab of a game's editor.
type editing struct {
	*client
	path, text, stamp string
}

func (c *client) edit(path string) *editing {
	page := c.get(path)
	return &editing{c, path, page.find(`(?s)<textarea[^>]*>\n(.*)</textarea>`), page.find(`data-stamp="(\w+)"`)}
}

// change saves the text with pairs of old and new words, and returns the version that this displaced.
func (e *editing) change(pairs ...string) int {
	e.t.Helper()
	var answer struct {
		Stamp string
		Kept  int
	}
	e.text = strings.NewReplacer(pairs...).Replace(e.text)
	r := e.post(e.path, url.Values{"text": {strings.ReplaceAll(e.text, "\n", "\r\n")}, "stamp": {e.stamp}}.Encode())
	if err := json.Unmarshal([]byte(r.body), &answer); err != nil {
		e.t.Fatal(r.status, r.text())
	}
	e.stamp = answer.Stamp
	return answer.Kept
}

func TestEachStarterGivesAGameUnderItsNewTitle(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	for _, from := range games.Names() {
		path := c.goTo("/mine", "from="+from+"&title="+url.QueryEscape(`Ann's "Best" \ $1`))
		c.get("/rules?game=mine:"+strings.TrimPrefix(path, "/mine/")).must(t, http.StatusOK, `Ann's "Best" \ $1`, "version 1")
	}
	c.post("/mine", "title=+").mustMark(t, "title", " ", "Give your game a title")
	c.post("/mine", "title=x&from=../blank").must(t, http.StatusUnprocessableEntity, "Unknown game file")
}

func TestMistakesAreShownAtTheirLines(t *testing.T) {
	c := owner(t, newServer(t, Options{}))
	path := c.goTo("/mine", "title=Tales")
	e := c.edit(path)
	if page := c.get(path); !strings.Contains(page.body, "<ins>def double(owner):") || !strings.Contains(page.text(), "Secrets lie only in zones") {
		t.Error("the editor lacks the recipes or the reference")
	}
	e.change("(2, 6)", "(2, 2)", `"goal", 3, 1, 20`, `"goal", 1, 1, 2`)
	c.get(path+"/check").must(t, http.StatusOK, "Sound: 1,000 games")
	for _, mistake := range [][3]string{
		{"def deal():", "def deal()", "Line 21"},
		{"show(hand[p])[0]", "top(hand[p])", "Line 28 This reads seat"},
		{"range(1, HIGHEST + 1)", "range(1, 2)", "Line 25 The deck is empty"},
	} {
		e.change(mistake[0], mistake[1])
		c.get(path+"/check").must(t, http.StatusOK, mistake[2])
		e.change(mistake[1], mistake[0])
	}
	e.change("def deal():", "def deal()")
	c.get("/mine").must(t, http.StatusOK, "Has a mistake")
	c.get("/play?game=mine:tales").must(t, http.StatusBadRequest, "Line 21 of the game’s file")
}

func TestNoTextIsLost(t *testing.T) {
	s := newServer(t, Options{})
	c, file := owner(t, s), filepath.Join(s.Runs, "games", "tales.star")
	path := c.goTo("/mine", "title=Tales")
	first, second := c.edit(path), c.edit(path)
	if first.change("stays", "stands") != 0 || second.change("folds", "quits") != 2 {
		t.Fatal("the first tab's text was not kept as version 2")
	}
	// Another editor saves over the second tab's text while the app is not running.
	blank, _ := games.Source(games.Blank)
	if err := os.WriteFile(file, []byte("\ufeff"+strings.ReplaceAll(string(blank), "\n", "\r\n")), 0o666); err != nil {
		t.Fatal(err)
	}
	c = owner(t, newServer(t, Options{Runs: s.Runs}))
	if text := c.edit(path).text; text != string(blank) {
		t.Errorf("the editor shows %q", text)
	}
	changes := c.get(path + "/versions?from=2&to=3")
	if added := changes.find(`<ins>([^<]*)`); !strings.Contains(added, "{seat} stays") || !strings.Contains(changes.find(`<del>([^<]*)`), "stands") || !strings.Contains(changes.text(), "quits") {
		t.Errorf("from version 2 to 3: %s", changes.text())
	}
	c.post(path, "aside=&text=an+old+draft").must(t, http.StatusOK, `"kept":4`)
	c.goTo(path+"/restore", "version=2")
	if c.edit(path).text != first.text {
		t.Error("version 2 was not restored")
	}
	c.goTo(path+"/remove", "")
	c.get("/mine").must(t, http.StatusOK, "Removed, with their versions kept: tales")
	c.goTo(path+"/restore", "version=5")
	if c.edit(path).text != string(blank) {
		t.Error("the other editor's text was not kept")
	}
}

func TestATableKeepsItsVersionAndAGuestSeesNoFile(t *testing.T) {
	const markup = "<img src=x>"
	s := newServer(t, Options{LAN: lan})
	host, ann := owner(t, s), guest(t, s)
	path := host.goTo("/mine", "title="+url.QueryEscape(markup))
	e := host.edit(path)
	e.change("Everybody holds", markup+" \ue000 holds", "{seat} stays.", "{seat} stays \ue0009"+markup, `move("fold"`, `move("`+markup+`"`, `"goal", 3`, `"goal", 1`)
	key := host.get("/playtest?game=mine:img-src-x").find(`name="game" value="([^"]+)"`)
	e.change("Lines with a #", "Remarks", `"goal", 1`, `"goal", 9`)
	table := host.goTo("/playtest", "players=2&rivals=random&seed=2&game="+key)
	invite := host.link(table)
	pages := []reply{ann.get(invite)}
	seat := ann.goTo(invite, "name=Ann")
	pages = append(pages, ann.get(seat))
	host.goTo(table+"/start", "")
	pages = append(pages, ann.turn(seat), ann.playOut(seat), ann.get(seat+"/rules"), ann.get(seat+"/review"))
	for _, page := range pages {
		if page.status != http.StatusOK || strings.Contains(page.body, "<img") || strings.Contains(page.body, ".star") || strings.Contains(page.body, "/mine") {
			t.Errorf("a guest gets %d: %s", page.status, page.text())
		}
	}
	for _, page := range []string{"/mine", path, path + "/versions", path + "/check", "/games", "/play?game=" + key, "/ask?game=" + key} {
		if r := host.get(page); r.status != http.StatusOK || strings.Contains(r.body, "<img") {
			t.Errorf("%s has status %d, or holds the file's words as markup", page, r.status)
		}
	}

	// The runs folder is moved, with the record in it.
	runs := t.TempDir()
	record := host.get(table + "/record").body
	if os.CopyFS(runs, os.DirFS(s.Runs)) != nil || os.WriteFile(filepath.Join(runs, "a.jsonl"), []byte(record), 0o666) != nil || os.RemoveAll(filepath.Join(s.Runs, "games")) != nil {
		t.Fatal("cannot move the folder")
	}
	host = owner(t, newServer(t, Options{Runs: runs}))
	host.get(seat+"/rules").must(t, http.StatusOK, "version 2", "first to 1 point wins")
	for _, page := range []string{"/games", "/records/a.jsonl", "/records/a.jsonl/1"} {
		host.get(page).must(t, http.StatusOK, "version 2")
	}
}

func TestAMistakeInPlayStopsTheTableAndIsNotSaved(t *testing.T) {
	s := newServer(t, Options{LAN: lan})
	host, ann := owner(t, s), guest(t, s)
	host.edit(host.goTo("/mine", "title=Tales")).change("sit_out(p)", "draw(hand[p], deck, count = 2)")
	table := host.goTo("/playtest", "game=mine:tales&players=2&rivals=random")
	seat := ann.goTo(host.link(table), "name=Ann")
	guest(t, s).goTo(host.link(table), "name=Bo")
	host.goTo(table+"/start", "")
	ann.goTo(seat+"/move", "move=fold&at="+ann.turn(seat).at())
	live := s.tables.Tables()[0]
	for now := live.Now(); now.Trouble == nil; {
		now = live.Wait(t.Context(), len(now.Moves), now.Changes)
	}
	host.get(table).must(t, http.StatusOK, "The game has stopped. Line 45 of the game’s file", "Change the game")
	if page := ann.get(seat); strings.Contains(page.text(), "Line 45") || !strings.Contains(page.text(), "The game has stopped") {
		t.Errorf("the guest reads: %s", page.text())
	}
	if damaged := newServer(t, Options{Runs: s.Runs}).tables.Damaged; damaged != nil {
		t.Error(damaged)
	}
}

func TestNoPageOpensAGameFileElsewhere(t *testing.T) {
	outside := t.TempDir()
	s := newServer(t, Options{Runs: filepath.Join(outside, "runs")})
	c, path := owner(t, s), filepath.Join(outside, "a.star")
	blank, _ := games.Source(games.Blank)
	c.goTo("/mine", "title=Tales")
	if err := os.WriteFile(path, blank, 0o666); err != nil {
		t.Fatal(err)
	}
	names := []string{"../../a", strings.TrimSuffix(path, ".star"), "versions/tales.v1"}
	if os.Symlink(path, filepath.Join(s.Runs, "games", "link.star")) == nil {
		names = append(names, "link")
	}
	for _, name := range names {
		page := "/mine/" + url.PathEscape(name)
		for _, r := range []reply{c.get(page), c.post(page, "text=x"), c.get(page + "/check"), c.get(page + "/versions"), c.post(page+"/remove", "")} {
			r.must(t, http.StatusNotFound)
		}
		if r := c.get("/play?game=mine:" + url.QueryEscape(name)); r.status == http.StatusOK {
			t.Errorf("%s can be played", name)
		}
	}
	if left, _ := os.ReadFile(path); string(left) != string(blank) {
		t.Error("the file was changed")
	}
}
