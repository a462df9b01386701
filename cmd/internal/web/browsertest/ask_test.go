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
	b.fill("values.bones", "6 to 14 by 2"+kb.Enter)
	b.read(".facts", "our_evenings.csv")
	b.look("cost")
	b.tap("[value=change]")
	b.see("[name='values.bones'][value='6 to 14 by 2']")
	b.start()
	b.see(".headline")
	for _, flag := range []string{"--vary bones=6..14:2", "--vary players=3,4", "--want minutes=13..17", "our_evenings.csv"} {
		b.read(".recipe", flag)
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
	b.tap("#watch")
	b.see("#slider")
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
	b.read(".two", "Only here: --agents greedy,cautious")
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
	host.read(".facts", "games played here")
	host.tap("[value=change]")
	host.see("[name=pace][value=playtests]:checked")
	host.fill("budget", "8k")
	host.fill("more-agents", "greedy")
	host.start()
	host.read(".recipe", "claims.jsonl")
	if answer := host.text(".answer"); strings.Contains(answer, "The run stopped") {
		t.Error(answer)
	}

	host.visit("/games")
	host.tap("[action$=leave-out] button")
	host.read(".rows", "Count it")
	host.look("games-left-out")
}
