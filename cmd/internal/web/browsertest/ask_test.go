package browsertest

import (
	"bytes"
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

// start takes a filled form through its cost to its progress.
func (b *tab) start() {
	b.t.Helper()
	b.tap(".go .primary")
	b.tap("[value=start]")
}

func TestAskForTheBestRules(t *testing.T) {
	b := newSite(t).open("/ask")
	b.look("ask-form")
	for _, seats := range []string{"5", "6"} {
		b.tap("[name=seats][value='" + seats + "']")
	}
	b.fill("budget", "12k")
	b.fill("more-agents", "greedy")
	b.fill("values.bones", "8 to lots"+kb.Enter)
	b.see("[name='values.bones'][aria-invalid][value='8 to lots']:focus")
	b.look("ask-form-wrong")

	sheet := filepath.Join(t.TempDir(), "our evenings.csv")
	if err := os.WriteFile(sheet, []byte("players,bones,minutes\n3,15,21\n4,15,26\n4,10,19\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	b.do(chromedp.SetUploadFiles(chromedp.CSS("#upload"), []string{sheet}))
	b.read("#drop", "our evenings.csv")
	b.fill("values.bones", "6 to 14 by 2"+kb.Enter)
	b.read(".facts", "our evenings.csv")
	b.look("cost")
	b.tap("#change")
	b.see("[name='values.bones'][value='6 to 14 by 2']")
	b.start()
	b.see(".headline")
	for _, asked := range []string{"Bones: 6 to 14 by 2", "3, 4", "Length of a game: 13 to 17", "our evenings.csv"} {
		b.read(".answer", asked)
	}
	b.see(".chart svg")
	b.look("answer")

	pdf, err := chromedp.Run(b.ctx, chromedp.PrintToPDF())
	if err != nil || !bytes.HasPrefix(pdf, []byte("%PDF")) {
		t.Errorf("the answer does not print: %v", err)
	}
	if dir := os.Getenv("BLUFFSIM_PICTURES"); dir != "" && os.WriteFile(filepath.Join(dir, "answer.pdf"), pdf, 0o666) != nil {
		t.Error("cannot keep the printed answer")
	}
	b.tap("#change")
	b.see("[name=pace][value=sheet]:checked")
	b.read("#drop", "our evenings.csv")
	b.back()
	b.tap("#watch")
	b.see("#slider")
}

func (b *tab) reload() {
	b.t.Helper()
	b.until("true")
	b.js("window.leaving = true, location.reload()")
}

func (b *tab) hasTyped(name, value string) {
	b.t.Helper()
	b.until("document.querySelector(%q)?.value === %q", "input[name='"+name+"']", value)
}

func TestBackAndReloadKeepEveryQuestion(t *testing.T) {
	b := newSite(t).open("/")
	for path, typed := range map[string][3]string{
		"/ask?game=claims&more-agents=greedy&budget=2,000": {"values.hand", "3 to 5", "[name=seats][value='2']"},
		"/ask?game=claims&question=who&agents=greedy":      {"games", "1,200", "[name=agents][value=casual]"},
	} {
		b.visit(path)
		b.fill(typed[0], typed[1])
		b.fill("seed", "77")
		ticked := b.has(typed[2] + ":checked")
		b.tap(typed[2])
		kept := func() {
			t.Helper()
			b.hasTyped(typed[0], typed[1])
			if b.hasTyped("seed", "77"); b.has(typed[2]+":checked") == ticked {
				t.Errorf("%s has lost a tick", path)
			}
		}
		b.reload()
		kept()
		b.tap(".go .primary")
		b.read(".facts", "77")
		b.reload()
		b.read(".facts", "77")
		b.back()
		kept()
		b.start()
		b.fill("title", "Half typed")
		b.reload()
		b.hasTyped("title", "Half typed")
		b.tap("#change")
		b.hasTyped("seed", "77")
		if b.has(typed[2]+":checked") == ticked {
			t.Errorf("changing the question of %s has lost a tick", path)
		}
	}
}

// No table may be wider than the paper, and no two parts may overlap.
func TestAnswersFitOnPaper(t *testing.T) {
	b := newSite(t).open("/")
	for _, seed := range []string{"1", "2"} {
		b.visit("/ask?seats=3&values.bones=6,9&more-agents=greedy&budget=600&want=minutes&want=minutes.p90&want=seat_gap&want=longest_wait&want=moves" +
			"&most.minutes.p90=20&most.longest_wait=5&most.moves=500&step=cost&seed=" + seed)
		b.tap("[value=start]")
		b.see(".headline")
	}
	b.look("five-goals")
	fits := func() {
		t.Helper()
		b.do(chromedp.EmulateViewport(670, 900)) // A4 within its margins
		b.js(`[...document.styleSheets].flatMap(s => [...s.cssRules]).filter(r => r.media?.mediaText.includes("print")).forEach(r => r.media.mediaText = "all")`)
		if wide := b.js(`[...document.querySelectorAll("table, .chart")].filter(e => e.getBoundingClientRect().right > e.closest("section, article").getBoundingClientRect().right + 1).length`); wide != "0" {
			t.Errorf("%s tables or charts run over their column", wide)
		}
	}
	fits()
	b.visit("/runs")
	b.tap(".rows li:nth-child(1) input")
	b.tap(".rows li:nth-child(2) input")
	b.tap("#side-by-side")
	b.see(".two")
	fits()
}

func TestStopResumeAndLaySideBySide(t *testing.T) {
	b := newSite(t).open("/ask?question=who&agents=greedy&agents=bluffer&games=600")
	b.look("who-form")
	b.start()
	b.read(".headline", "greedy")

	b.visit("/ask?question=who&agents=greedy&agents=cautious&games=1e8")
	b.start()
	b.read(".cost", "games played")
	b.look("progress")
	b.tap("#stop")
	b.see("#resume")
	b.look("stopped")
	b.tap("#resume")
	b.read(".cost", "games played")
	b.tap("#stop")
	b.see("#resume")

	b.visit("/runs")
	b.tap(".rows li:nth-child(1) input")
	b.tap(".rows li:nth-child(2) input")
	b.look("answers")
	b.tap("#side-by-side")
	b.read(".two", "Only here: Agents: greedy; cautious")
	b.look("side-by-side")
}

func TestAPlaytestCalibratesABalance(t *testing.T) {
	// The link names this address. Every browser here still comes by loopback.
	s := newSite(t, netip.MustParseAddr("192.0.2.7"))
	host := s.open("/playtest?game=claims&players=3&rule.hand=2&rivals=greedy")
	host.look("playtest-form")
	host.tap(".go .primary")
	host.see(".qr")
	link, err := url.Parse(host.text("#link"))
	if err != nil || link.Hostname() != "192.0.2.7" {
		t.Fatalf("the link is %s", host.text("#link"))
	}
	var phones []*tab
	for _, name := range []string{"Ann", "Bo"} {
		phone := s.open(link.Path)
		phone.look("join")
		phone.fill("name", name+kb.Enter)
		host.read(".roll", name)
		phones = append(phones, phone)
	}
	host.look("lobby")
	phones[1].read(".roll", "Bo (you)")
	phones[1].look("lobby-guest")
	host.tap(".go .primary")
	for _, phone := range phones {
		phone.closeRules()
	}
	host.see(".seat .card.back")
	host.look("host")

	phones[0].visit(link.Path) // scanning the code again
	phones[0].read(".seat.you", "Ann")
	r := rand.New(rand.NewPCG(3, 4))
	// Each claims and answers twice, and the agent's claims come to Ann.
	for _, mover := range []int{0, 1, 1, 0, 0, 1, 1, 0} {
		phones[mover].until(myTurn)
		if host.has(".card.down") || phones[mover].has(".others .card.down") {
			t.Fatal("a browser shows another's cards")
		}
		phones[mover].blunder(r)
	}
	phones[1].see(".outcome")
	host.choose("pace", "0")
	host.tap(".over form button")
	host.read(".facts", "1 game played here")
	host.read(".facts", "Seats\n3")
	host.tap("#change")
	host.see("[name=pace][value=playtests]:checked")
	host.fill("budget", "8k")
	host.fill("more-agents", "greedy")
	host.start()
	host.read(".answer", "1 game played here")
	if answer := host.text(".answer"); strings.Contains(answer, "The run stopped") {
		t.Error(answer)
	}

	host.visit("/games")
	host.tap("[action$=leave-out] button")
	host.read(".rows", "Count it")
	host.look("games-left-out")
}
