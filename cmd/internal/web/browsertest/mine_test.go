package browsertest

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// retype selects some words in the editor, and types others in their place.
func (b *tab) retype(old, typed string) {
	b.t.Helper()
	b.holds(old)
	b.js(`(e => { const at = e.value.indexOf(%q); e.focus(); e.setSelectionRange(at, at + %d) })(document.getElementById("text"))`, old, len(old))
	b.do(chromedp.KeyEvent(typed))
}

func (b *tab) holds(words string) {
	b.t.Helper()
	b.until(`document.getElementById("text").value.includes(%q)`, words)
}

func (s *site) newGame() *tab {
	b := s.open("/")
	b.tap(".doors a")
	b.see("[name=title]")
	b.look("mine-empty")
	b.fill("title", "Tall Tales"+kb.Enter)
	b.read("#verdict", "Sound")
	return b
}

// code returns the path in the code on show.
func (b *tab) code() string {
	b.t.Helper()
	b.see("#link")
	link, err := url.Parse(b.text("#link"))
	if err != nil {
		b.t.Fatal(err)
	}
	return link.RequestURI()
}

// confirm taps a button that must ask first, and agrees.
func (b *tab) confirm(selector string) {
	b.t.Helper()
	b.see(selector)
	const decline = `(window.confirm = () => !(window.asked = true), document.querySelector(%q).click(), window.leaving = false, window.asked)`
	if b.js(decline, selector) != "true" {
		b.t.Fatalf("%s does not ask first", selector)
	}
	b.js(`window.confirm = () => true`)
	b.tap(selector)
}

func TestNothingTypedIsLost(t *testing.T) {
	s := newSite(t)
	b, file := s.newGame(), filepath.Join(s.runs, "games", "tall-tales.star")
	editor := b.js("location.pathname")
	b.retype("stays.", "one.")
	b.do(chromedp.Reload()) // before the text has been saved
	b.retype("one.", "two.")
	b.visit("/games")
	b.back()
	b.retype("two.", "three.")
	b.another(editor).retype("three.", "four.")
	b.holds("four.")

	// The server is away while this is typed, and the tab is gone when it is back.
	s.stop()
	b.retype("four.", "five.")
	b.read("#toast", "No connection")
	b.do(chromedp.Navigate("about:blank"))
	s.start()
	b.visit(editor)
	b.holds("five.")
	b.read("#saved", "Saved")

	text, err := os.ReadFile(file)
	if err != nil || !strings.Contains(string(text), "five.") || os.WriteFile(file, []byte(strings.Replace(string(text), "five.", "six.", 1)), 0o666) != nil {
		t.Fatalf("the file holds %s: %v", text, err)
	}
	b.holds("six.")
	b.tap("#versions")
	b.read(".diff del", "five.")
	b.look("versions")
	b.tap("[name=version]")
	b.holds("five.")
}

func TestFromABlankGameToThreePhones(t *testing.T) {
	s := newSite(t, netip.MustParseAddr("192.0.2.7"))
	host := s.newGame()
	host.look("editor")
	host.retype(`"goal", 3`, `"goal", 2`)
	host.retype("draw(deck, hand", "drow(deck, hand")
	host.until(`document.querySelector("#lines > :nth-child(25).mistake")?.dataset.says.includes("drow")`)
	host.tap("#play")
	host.read("#toast", "Mend the mistake")
	host.look("editor-mistake")
	host.retype("drow", "draw")
	host.tap("[href^='/playtest?']")
	host.read(".blurb", "Tall Tales, version")
	host.look("own-game-form")
	host.visit("/playtest?game=mine:tall-tales&rivals=random&seed=1")
	host.tap(".go .primary")

	invite, phones := host.code(), map[string]*tab{}
	for _, name := range []string{"Ann", "Bo", "Cy"} {
		phones[name] = s.guest(invite)
		phones[name].fill("name", name+kb.Enter)
		host.read(".roll", name)
	}
	phones["Cy"].read(".prose", "first to 2 points")
	phones["Cy"].look("guest-lobby")
	host.look("host-lobby")
	host.tap(".go .primary")
	for _, phone := range phones {
		phone.closeRules()
	}
	phones["Ann"].until(myTurn)
	phones["Ann"].look("guest-turn")
	if phones["Ann"].has("#seats, .brand") || phones["Ann"].has(".others .card.number") || host.has(".card.number") {
		t.Error("a page shows more than its viewer may see")
	}

	// Ann changes phones in her turn, Di comes late, and Cy leaves.
	card := phones["Ann"].text(".hand .card")
	host.tap("#seats")
	host.see(".roll")
	host.look("seats")
	host.tap(".roll .s1 a")
	host.read("h1", "The seat of Ann")
	host.look("seat-code")
	old := phones["Ann"]
	phones["Ann"] = s.guest(host.code())
	phones["Ann"].look("take-over")
	phones["Ann"].tap(".go .primary")
	phones["Ann"].closeRules()
	phones["Ann"].read(".hand .card", card)
	old.read(".lede", "This link opens no seat")
	host.do(chromedp.Reload())
	host.back()
	host.tap(".roll .s4 a")
	host.read("h1", "The seat of Fig")
	old.visit(host.code())
	old.fill("name", "Di"+kb.Enter)
	old.read(".seat.you", "Di")
	old.choose("pace", "0")
	phones["Di"] = old
	host.back()
	host.read(".roll .s4", "Di")
	host.confirm(".roll .s3 button")
	host.read(".seat.s3", "random")
	delete(phones, "Cy")

	for r := rand.New(rand.NewPCG(1, 2)); !phones["Bo"].has("#state.over"); {
		for _, phone := range phones {
			if phone.has("#state.asking") {
				phone.until(myTurn)
				phone.blunder(r)
			}
		}
	}
	bo := phones["Bo"]
	bo.look("guest-over")
	bo.tap(".over .primary")
	bo.see("#analysis:not([aria-busy])")
	bo.look("guest-review")
	for _, path := range []string{"/", "/mine", "/mine/tall-tales", "/mine/tall-tales/versions", "/play", "/playtest", "/ask", "/runs", "/games"} {
		bo.visit(path)
		bo.read(".lede", "only for the computer that runs the server")
	}
	host.visit("/games")
	host.read(".rows", "version")
	host.look("tables")
	host.visit("/mine")
	host.look("mine")
}

func TestAFaultLeadsToItsGameAndItsMend(t *testing.T) {
	s := newSite(t)
	source, err := os.ReadFile("../../../../experiments/critique/testdata/opening.star")
	games := filepath.Join(s.runs, "games")
	if err = errors.Join(err, os.MkdirAll(games, 0o777), os.WriteFile(filepath.Join(games, "mine.star"), source, 0o666)); err != nil {
		t.Fatal(err)
	}
	b := s.open("/ask?game=mine:mine&question=critique")
	b.look("critique-form")
	b.fill("effort", "0.25"+kb.Enter)
	b.tap("[value=start]")
	b.read(".headline", "is broken")
	b.look("critique")

	follow := func(words string) {
		b.js(`[...document.links].find(a => a.innerText.includes(%q)).id = "chosen"`, words)
		b.tap("#chosen")
	}
	follow("Watch a game that shows it")
	b.see("#analysis:not([aria-busy])")
	b.look("critique-game")
	b.back()
	b.see(".headline")
	follow("crown")
	b.see("[name='rule.crown']")
	b.look("critique-mend")
}
