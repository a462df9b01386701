package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/bluffsim/bluffsim/results"
)

// say writes a line that is not part of the result.
func (a *app) say(format string, args ...any) { fmt.Fprintf(a.stderr, format+"\n", args...) }

// announce says a sentence when games are next played. An experiment also runs
// over stored games, as for a report, and then has nothing to announce.
func (a *app) announce(sentence string) { a.announced = append(a.announced, sentence) }

// A progress counts work and, on a terminal, shows a bar with the time left.
// It is a run.Progress and an exploit.Progress.
type progress struct {
	app      *app
	terminal io.Writer // nil if stderr is none
	unit     string
	start    time.Time
	total    int64
	bar      *progressbar.ProgressBar
}

// progress starts counting work in a unit such as "game".
func (a *app) progress(unit string) *progress {
	p := &progress{app: a, unit: unit, start: time.Now()}
	if f, ok := a.stderr.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		p.terminal = f
	}
	return p
}

func (p *progress) Begin(round int, work int64) {
	p.clear()
	if work == 0 {
		return
	}
	for _, sentence := range p.app.announced {
		p.app.say("%s", sentence)
	}
	if p.app.announced = nil; p.terminal == nil {
		return
	}
	title := ""
	if round > 1 {
		title = fmt.Sprint("round ", round)
	}
	p.bar = progressbar.NewOptions64(work,
		progressbar.OptionSetWriter(p.terminal),
		progressbar.OptionSetDescription(title),
		progressbar.OptionSetWidth(20),
		progressbar.OptionShowCount(),
		progressbar.OptionShowIts(),
		progressbar.OptionSetItsString(p.unit+"s"),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
}

// Step starts a new bar.
func (p *progress) Step(title, unit string, work int64) {
	p.unit = unit
	if p.Begin(1, work); p.bar != nil {
		p.bar.Describe(title)
	}
}

// Played and makeRoom drop the bar's errors, because no run should fail over one.
func (p *progress) Played(work int64) {
	p.total += work
	if p.bar != nil {
		_ = p.bar.Add64(work)
	}
}

// makeRoom takes the bar off the screen until there is more progress.
func (p *progress) makeRoom() {
	if p.bar != nil {
		_ = p.bar.Clear()
		fmt.Fprint(p.terminal, "\r\x1b[K") // and the ^C that may stand after it
	}
}

// clear takes the bar off the screen for good.
func (p *progress) clear() {
	p.makeRoom()
	p.bar = nil
}

// String says how much work was done, and how fast.
func (p *progress) String() string {
	seconds := time.Since(p.start).Seconds()
	return fmt.Sprintf("%s in %.1f s (%s a second)", results.Plural(p.total, p.unit), seconds, results.Count(int64(float64(p.total)/max(seconds, 1e-6))))
}
