package browsertest

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const (
	moveButtons = "#dock button[name=move], #dock .offer button"
	myTurn      = `!document.body.matches(".settling") && document.querySelector("#state.asking, #state.over")`
)

// sitDown starts a game from its form, reads the rules and turns the pauses off.
func (s *site) sitDown(query string) *tab {
	b := s.open("/play?seed=7&" + query)
	b.tap(".go .primary")
	b.closeRules()
	return b
}

func (b *tab) closeRules() {
	b.t.Helper()
	b.see("#rules[open]")
	b.choose("pace", "0")
	// The page notes that they were read a moment after they close, and a reload must wait for that.
	b.js(`document.getElementById("rules").addEventListener("close", () => { window.rulesRead = true })`)
	b.tap("#rules button")
	b.until("window.rulesRead")
}

func (b *tab) at() string { b.t.Helper(); return b.js(`document.getElementById("state").dataset.at`) }

// blunder taps any one of the moves on show, as a person new to the game might.
func (b *tab) blunder(r *rand.Rand) {
	b.t.Helper()
	at := b.at()
	if b.has(".offer .card") && r.IntN(4) > 0 {
		b.tap(".offer .card:last-child")
	}
	n, _ := strconv.Atoi(b.js("document.querySelectorAll(%q).length", moveButtons))
	// Early buttons are the modest moves, which keep a game short.
	b.js(`(e => { e.id = "chosen"; e.closest("details")?.setAttribute("open", "") })(document.querySelectorAll(%q)[%d])`, moveButtons, min(r.IntN(n), r.IntN(n)))
	b.tap("#chosen")
	b.until(`document.getElementById("state").dataset.at !== %q`, at)
}

// playOut plays to the end, and looks at each kind of question once.
func (b *tab) playOut(name string) {
	b.t.Helper()
	r, seen := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for b.until(myTurn); !b.has("#state.over"); b.until(myTurn) {
		kind := b.js(`[...new Set([...document.querySelectorAll("#dock [name=move], #dock [name=verb]")].map(e => e.value.split(" ")[0]))].join("-")`)
		if !seen[kind] {
			b.look(name + "-" + kind)
		}
		seen[kind] = true
		b.blunder(r)
	}
	if outcome := b.text(".outcome"); !strings.Contains(outcome, "win") || !b.has(".seat.won") {
		b.t.Errorf("the game ends with %q", outcome)
	}
	b.look(name + "-over")
}

func TestANewcomerFinishesEachGame(t *testing.T) {
	for name, query := range map[string]string{
		"corgi":     "game=corgi-butt&rule.bones=3&rivals=greedy",
		"skull":     "game=skull&players=8&rule.bones=1&rivals=greedy&seat=3",
		"kuhhandel": "game=kuhhandel&rule.animals=4&rule.raising=final-pass&rule.swap_limit=0&rivals=greedy",
		"claims":    "game=claims&players=3&rule.hand=3&rivals=greedy",
		"leduc":     "game=leduc&rivals=random",
		"coup":      "game=coup&rule.coins=6&players=3&rivals=random",
	} {
		t.Run(name, func(t *testing.T) {
			b := newSite(t).sitDown(query)
			b.tap("#show-rules")
			b.look(name + "-rules")
			b.do(chromedp.KeyEvent(kb.Escape))
			b.playOut(name)
			b.tap(".over .primary")
			b.see("#analysis:not([aria-busy])")
			b.js(`(e => { e.value = e.max * 0.6; e.dispatchEvent(new Event("input")) })(document.getElementById("slider"))`)
			b.until(`document.getElementById("state").dataset.at === document.getElementById("slider").value`)
			b.look(name + "-review")
		})
	}
}

func TestAGameCanBePlayedByKeyboardAlone(t *testing.T) {
	b := newSite(t).open("/play?game=claims&players=2&rule.hand=2&rivals=greedy")
	b.fill("name", "Ann"+kb.Enter)
	b.see("#rules[open]")
	b.choose("pace", "0")
	b.do(chromedp.KeyEvent(kb.Escape))
	for b.until(myTurn); !b.has("#state.over"); b.until(myTurn) {
		at := b.at()
		b.see("#ask:focus")
		b.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
		b.until(`document.getElementById("state").dataset.at !== %q`, at)
	}
	b.do(chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	b.see("#analysis:not([aria-busy])")
	dealt, _ := strconv.Atoi(b.at())
	b.do(chromedp.KeyEvent(kb.ArrowRight))
	b.read("#latest", "Ann claims a rooster")
	if b.at() != fmt.Sprint(dealt+1) || b.has(".card.back") {
		t.Errorf("after a step from %d the review is at %s, or hides a card", dealt, b.at())
	}
	b.choose("as", "2")
	b.see(".s1 .card.back")
	b.tap("#play")
	b.see(".outcome")
}

func TestOthersMoveOneAtATime(t *testing.T) {
	b := newSite(t).open("/play?game=corgi-butt&seat=4&rivals=greedy")
	b.tap(".go .primary")
	b.see("#rules[open]")
	b.js(`(window.frames_ = [], new MutationObserver(() => frames_.push(document.getElementById("state").dataset.at)).observe(document.getElementById("dock"), {childList: true}))`)
	b.look("waiting")
	b.tap("#rules button")
	b.until(myTurn)
	if frames := b.js("frames_"); frames != "1,2,3" {
		t.Errorf("the page showed the moves %s, where three were made", frames)
	}
}

func TestADoubleTapAReloadAndARestartLoseNothing(t *testing.T) {
	s := newSite(t)
	b := s.sitDown("game=corgi-butt&players=2&rivals=greedy&name=Ann")
	b.until(myTurn)
	b.js(`(e => { e.click(); e.click() })(document.querySelector("#dock button.card"))`)
	b.until(`document.querySelector("#state.asking")?.dataset.at === "2"`)
	table := b.text(".play")
	if strings.Count(b.text("#log"), "Ann lays") != 1 {
		t.Errorf("a double tap gave:\n%s", b.text("#log"))
	}

	b.do(chromedp.Reload())
	if b.until(myTurn); b.text(".play") != table || b.has("#rules[open]") {
		t.Errorf("after a reload:\n%s\nbefore:\n%s", b.text(".play"), table)
	}

	s.stop()
	b.tap("#dock button.card")
	b.read("#toast", "No connection")
	b.look("offline")
	s.start()
	b.until(`!document.getElementById("toast").textContent`)
	b.until(`Number(document.querySelector("#state.asking")?.dataset.at) > 2`)
	if strings.Count(b.text("#log"), "Ann lays") != 2 {
		t.Errorf("the move that was made while the server was away gave:\n%s", b.text("#log"))
	}
	b.visit("/")
	b.look("home")
	b.tap(".rows a")
	b.read("#log", "Ann lays")
	b.visit("/games")
	b.look("games")
}

func TestTheOpenedRulesStopThePhonesStopwatch(t *testing.T) {
	b := newSite(t).sitDown("game=corgi-butt&players=2&rivals=greedy")
	b.until(myTurn)
	// The page's clock is put forward: 100 seconds of thought, a reload, and 1,000 behind the rules.
	const clock = `(now => { window.skipped = 0; performance.now = () => now() + 1000 * skipped })(performance.now.bind(performance))`
	b.js(clock)
	b.js("skipped += 100")
	b.do(chromedp.Reload())
	b.until(myTurn)
	b.js(clock)
	b.tap("#show-rules")
	b.see("#rules[open]")
	b.js("skipped += 1000")
	b.tap("#rules button")
	b.js(`(real => { window.fetch = (url, o) => { window.thought ??= o.body?.get("thought"); return real(url, o) } })(fetch)`)
	b.tap("#dock button.card")
	if thought, _ := strconv.ParseFloat(b.until("window.thought"), 64); thought < 100 || thought >= 1000 {
		t.Errorf("the page counted %v seconds", thought)
	}
}

func TestABadFieldIsMarkedAndKept(t *testing.T) {
	b := newSite(t).open("/play")
	b.look("play-form")
	b.fill("rule.bones", "many")
	b.fill("name", "<b>Ann</b>"+kb.Enter)
	b.see("[name='rule.bones'][aria-invalid][value=many]:focus")
	b.see("[name=name][value='<b>Ann</b>']:not([aria-invalid])")
	b.look("play-form-wrong")
	b.fill("rule.bones", "9"+kb.Enter)
	b.read("#rules", "9 bones")
	b.read(".seat.you", "<b>Ann</b>")
	b.tap("#rules button")
	b.tap(".guide summary")
	b.read(".guide", "There is no guide")
	b.visit("/seat/nothing")
	b.look("refusal")
}

// Of an open question, these must all be in sight and uncovered on a phone.
const inSight = `[...document.querySelectorAll(".seat header, .seat .card:last-child, .facts-now, #dock > div .button")].filter(e => e.checkVisibility()).filter(e => {
	const r = e.getBoundingClientRect();
	return !e.contains(document.elementFromPoint(r.x + r.width/2, r.y + r.height/2));
}).map(e => e.outerHTML).join("; ")`

func TestFullTablesFitAPhone(t *testing.T) {
	s := newSite(t)
	for name, query := range map[string]string{
		"full-corgi":  "game=corgi-butt&players=8&seat=8&rivals=greedy",
		"full-coup":   "game=coup&players=6&rule.coins=7&rivals=random",
		"full-perudo": "game=perudo&players=6&rivals=random",
	} {
		b := s.sitDown(query)
		b.until(myTurn)
		b.js("document.getAnimations().forEach(a => a.finish())")
		if hidden := b.js(inSight); hidden != "" {
			t.Errorf("%s: out of sight are %s", name, hidden)
		}
		b.look(name)
	}
}

func TestLargeTextOnANarrowScreen(t *testing.T) {
	b := newSite(t).sitDown("game=coup&players=6&rivals=random")
	table := b.js("location.pathname")
	b.do(chromedp.EmulateViewport(213, 400)) // a phone of 320 with its text at 150%
	for name, path := range map[string]string{"table": table, "rules": table + "/rules", "home": "/", "play": "/play", "mine": "/mine", "games": "/games"} {
		b.visit(path)
		b.look("large-" + name)
	}
	b.visit(table)
	b.until(myTurn)
	b.blunder(rand.New(rand.NewPCG(1, 2)))
}

func TestChangedRulesAreShownAgainAndCanBePrinted(t *testing.T) {
	b := newSite(t).sitDown("rivals=greedy")
	b.visit("/play?rivals=greedy&rule.round_limit=3")
	b.tap(".go .primary")
	b.read("#rules[open]", "after 3 rounds")
	b.point("#rules .below") // there is more, and the cue says so
	b.look("rules-cue")
	b.visit(b.js(`document.querySelector("#rules a").pathname`))
	b.read(".rules-sheet", "Round limit: 3")
	b.look("rules-sheet")
	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF())
	if pages := len(regexp.MustCompile(`/Type /Page\b`).FindAll(pdf, -1)); err != nil || pages != 1 {
		t.Errorf("the rules print on %d pages: %v", pages, err)
	}
	if dir := os.Getenv("BLUFFSIM_PICTURES"); dir != "" && os.WriteFile(filepath.Join(dir, "rules.pdf"), pdf, 0o666) != nil {
		t.Error("cannot keep the printed rules")
	}
}

func (b *tab) back() { b.t.Helper(); b.js("(window.leaving = true, history.back())") }

func TestBackAndReloadKeepEveryForm(t *testing.T) {
	b := newSite(t).open("/")
	for path, box := range map[string]string{"/play": "rule.bones", "/playtest": "seed", "/mine": "title"} {
		b.visit(path)
		b.fill(box, "12")
		b.tap("fieldset label:nth-of-type(2) [type=radio]")
		const state = `String(new URLSearchParams(new FormData(document.querySelector("form"))))`
		typed := b.js(state)
		b.do(chromedp.Reload())
		b.until("%s === %q", state, typed)
		b.tap(".go .primary")
		b.until("location.pathname !== %q", path)
		b.back()
		b.until("location.pathname === %q && %s === %q", path, state, typed)
	}
}

func TestAfterBackAnOfferIsWhatItsButtonSays(t *testing.T) {
	b := newSite(t).sitDown("game=kuhhandel&players=3&rule.animals=4&rule.raising=final-pass&rivals=greedy")
	r := rand.New(rand.NewPCG(1, 2))
	for b.until(myTurn); !b.has(".offer"); b.until(myTurn) {
		b.blunder(r)
	}
	b.tap(".offer .card:last-child")
	b.read(".offer output", "1 card")
	b.visit("/games")
	b.back()
	b.until(`document.querySelector(".offer output").textContent.includes("card") === !!document.querySelector(".offer :checked")`)
}

func TestSixTabsLeaveAConnectionFree(t *testing.T) {
	first := newSite(t).sitDown("players=2&rivals=greedy")
	b := first
	for range 6 {
		b = first.another(first.js("location.pathname"))
	}
	b.until(myTurn)
	b.tap("#dock button.card")
	first.until(`document.querySelector("#state.asking")?.dataset.at === "2"`)
	// Each tab is sent away and asks again, so none holds on to a connection.
	first.until(`performance.getEntriesByType("resource").filter(e => e.name.includes("next?at=2") && e.responseStatus === 204).length >= 2`)
}
