// Package browsertest does each job of the web app in Chromium, as a person
// would. The tests run if BLUFFSIM_BROWSER is set. If BLUFFSIM_PICTURES names a
// folder, they leave in it a picture of every screen at both widths.
package browsertest

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/bluffsim/bluffsim/cmd/internal/web"
	"github.com/bluffsim/bluffsim/sim"
)

// patience is how long a condition may take on a busy machine.
const patience = 3 * time.Minute

// browser is the one Chromium that all tests share.
var browser context.Context

func TestMain(m *testing.M) {
	if os.Getenv("BLUFFSIM_BROWSER") == "" {
		m.Run()
		return
	}
	path, err := exec.LookPath("chromium")
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	defer cancel()
	browser, cancel = chromedp.NewContext(ctx)
	defer cancel()
	if err == nil {
		err = chromedp.Do(browser)
	}
	if err != nil {
		panic(fmt.Sprint("Chromium does not start: ", err))
	}
	m.Run()
}

// A site is the app on a loopback port.
type site struct {
	t         *testing.T
	runs, url string
	guestURL  string // at which a browser counts as another computer's
	lan       []netip.Addr
	stop      func()
}

func newSite(t *testing.T, lan ...netip.Addr) *site {
	if browser == nil {
		t.Skip("set BLUFFSIM_BROWSER=1 to test in Chromium")
	}
	s := &site{t: t, runs: t.TempDir(), url: "http://127.0.0.1:0", lan: lan}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// start serves on the port that the site had before, if it had one.
func (s *site) start() {
	listener, err := net.Listen("tcp4", strings.TrimPrefix(s.url, "http://"))
	if err != nil {
		s.t.Fatal(err)
	}
	server, err := web.New(web.Options{Catalog: sim.Builtin().WithLearning(s.t.Context(), sim.Learning{Off: true}), Runs: s.runs, Workers: 1, LAN: s.lan, Log: s.t.Output()})
	if err != nil {
		s.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- server.Serve(ctx, listener) }()
	guests := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = "192.0.2.99:50000" // only ever text
		server.ServeHTTP(w, r)
	}))
	s.guestURL = guests.URL
	s.url, s.stop = "http://"+listener.Addr().String(), sync.OnceFunc(func() {
		cancel()
		guests.Close()
		if err := <-done; err != nil {
			s.t.Error(err)
		}
		server.Close()
	})
}

// A tab is one person's browser, with its own cookies, at the width of a phone.
type tab struct {
	*site
	ctx  context.Context
	base string // the site's address for this person
}

func (s *site) open(path string) *tab {
	return s.newTab(browser, s.url, path, chromedp.WithNewBrowserContext())
}

// guest opens a phone's browser. The site must have been given a local network.
func (s *site) guest(path string) *tab {
	return s.newTab(browser, s.guestURL, path, chromedp.WithNewBrowserContext())
}

// another opens one more tab in the same person's browser.
func (b *tab) another(path string) *tab { return b.newTab(b.ctx, b.base, path) }

func (s *site) newTab(parent context.Context, base, path string, options ...chromedp.ContextOption) *tab {
	ctx, cancel := chromedp.NewContext(parent, options...)
	s.t.Cleanup(cancel)
	b := &tab{s, ctx, base}
	b.do(chromedp.EmulateViewport(360, 700))
	messages := chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy")) {
				s.t.Errorf("the page failed: %s", m.Text)
			}
		}
	})
	s.t.Cleanup(func() { cancel(); listening.Wait() })
	b.visit(path)
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *tab) visit(path string) { b.t.Helper(); b.do(chromedp.Navigate(b.base + path)) }

// js returns the value of an expression, as text.
func (b *tab) js(format string, args ...any) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+fmt.Sprintf(format, args...)+")"))
	if err != nil {
		b.t.Fatal(err)
	}
	return value
}

// settled is true on a page that has loaded and is not being left. After a
// form is sent the old page lingers, and may hold what is awaited on the next.
const settled = `(
	onsubmit = e => { window.leaving ||= !e.defaultPrevented && e.target.method !== "dialog" },
	onpageshow = () => { window.leaving = false },
	onbeforeunload = () => { window.leaving = true },
	document.readyState === "complete" && !window.leaving)`

// until waits for an expression to be true, on this page or a later one, and
// returns its value as text.
func (b *tab) until(format string, args ...any) string {
	b.t.Helper()
	condition := fmt.Sprintf(format, args...)
	for start := time.Now(); time.Since(start) < patience; time.Sleep(40 * time.Millisecond) {
		// A page that is being left gives an error.
		if value, _ := chromedp.Run(b.ctx, chromedp.Evaluate[string](`String(`+settled+` && (`+condition+`) || "")`)); value != "" {
			return value
		}
	}
	b.t.Fatalf("never true: %s\n%.2000q", condition, b.text("body"))
	return ""
}

func (b *tab) see(selector string) { b.t.Helper(); b.until("!!document.querySelector(%q)", selector) }

func (b *tab) has(selector string) bool {
	b.t.Helper()
	return b.js("!!document.querySelector(%q)", selector) == "true"
}

func (b *tab) text(selector string) string {
	b.t.Helper()
	return b.js("document.querySelector(%q)?.innerText", selector)
}

func (b *tab) read(selector, want string) {
	b.t.Helper()
	b.until("document.querySelector(%q)?.innerText.includes(%q)", selector, want)
}

// point waits until nothing covers an element, and returns its middle.
func (b *tab) point(selector string) (x, y float64) {
	b.t.Helper()
	middle := b.until(`(e => {
		e?.scrollIntoView({block: "nearest"});
		const r = e?.getBoundingClientRect(), middle = r && [r.x + r.width/2, r.y + r.height/2];
		return e?.contains(document.elementFromPoint(...middle)) && middle;
	})(document.querySelector(%q))`, selector)
	if _, err := fmt.Sscanf(middle, "%f,%f", &x, &y); err != nil {
		b.t.Fatal(err)
	}
	return x, y
}

func (b *tab) tap(selector string) { b.t.Helper(); b.do(chromedp.MouseClickXY(b.point(selector))) }

// fill types into a box, in place of what it holds.
func (b *tab) fill(name, text string) {
	b.t.Helper()
	selector := fmt.Sprintf("input[name=%q]", name)
	b.see(selector)
	b.js(`(e => { e.closest("details")?.setAttribute("open", ""); e.focus(); e.value = "" })(document.querySelector(%q))`, selector)
	b.do(chromedp.KeyEvent(text))
}

func (b *tab) choose(id, value string) {
	b.t.Helper()
	b.js(`(e => { e.value = %q; e.dispatchEvent(new Event("change")) })(document.getElementById(%q))`, value, id)
}

// look checks what every screen must get right, and takes its pictures.
func (b *tab) look(name string) {
	b.t.Helper()
	b.until("true")
	faults := b.js(`[
		...[document.documentElement, ...document.querySelectorAll(".scroller, .dock, dialog[open]")]
			.filter(e => e.scrollWidth > e.clientWidth).map(e => "scrolls sideways: " + e.tagName + "." + e.className),
		...[...document.querySelectorAll("button, a, select, textarea, input:not([type=hidden])")]
			.filter(e => !(e.matches("a, button") && e.textContent.trim() || e.ariaLabel || e.labels?.length)).map(e => "has no name: " + e.outerHTML),
	].join("\n")`)
	if faults != "" {
		b.t.Errorf("%s: %s", name, faults)
	}
	dir := os.Getenv("BLUFFSIM_PICTURES")
	if dir == "" {
		return
	}
	var width, height int64
	if _, err := fmt.Sscan(b.js(`innerWidth + " " + innerHeight`), &width, &height); err != nil {
		b.t.Fatal(err)
	}
	for _, size := range [][2]int64{{1280, 800}, {width, height}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.js("document.getAnimations().forEach(a => a.finish())")
		picture, err := chromedp.Run(b.ctx, chromedp.FullScreenshot(100))
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, fmt.Sprintf("%s-%d.png", name, size[0])), picture, 0o666)
		}
		if err != nil {
			b.t.Fatal(err)
		}
	}
}
