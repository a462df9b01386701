package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/bluffsim/bluffsim/experiments"
	"github.com/bluffsim/bluffsim/internal/phrase"
	"github.com/bluffsim/bluffsim/results"
)

// say writes a line that is not part of the result.
func (a *app) say(format string, args ...any) {
	a.screen.Lock()
	defer a.screen.Unlock()
	if a.bar != nil {
		a.bar.makeRoom()
	}
	fmt.Fprintln(a.stderr, phrase.Lines(fmt.Sprintf(format, args...)))
}

func (a *app) showProgress(p experiments.Progress) {
	a.screen.Lock()
	defer a.screen.Unlock()
	a.bar.show(p)
}

func isTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// A bar follows the work and, on a terminal, shows the time left. It drops the
// errors of drawing, because no run should fail over one.
type bar struct {
	terminal io.Writer // nil if stderr is none
	start    time.Time // of the command
	from, at time.Time // of the first games, which may follow learning, and of the latest
	last     experiments.Progress
	drawn    *progressbar.ProgressBar
}

func newBar(stderr io.Writer) *bar {
	b := &bar{start: time.Now(), from: time.Now()}
	if isTerminal(stderr) {
		b.terminal = stderr
	}
	return b
}

func (b *bar) show(p experiments.Progress) {
	if p.Stage != b.last.Stage {
		b.clear()
		if b.terminal != nil && p.Total > 0 {
			b.drawn = progressbar.NewOptions64(p.Total,
				progressbar.OptionSetWriter(b.terminal),
				progressbar.OptionSetDescription(phrase.Printable(p.Title)),
				progressbar.OptionSetWidth(20),
				progressbar.OptionShowCount(),
				progressbar.OptionShowIts(),
				progressbar.OptionSetItsString(p.Unit+"s"),
				progressbar.OptionThrottle(100*time.Millisecond),
				progressbar.OptionClearOnFinish())
		}
	}
	if p.Sum == 0 {
		b.from = time.Now()
	} else if p.Sum > b.last.Sum {
		b.at = time.Now()
	}
	if b.last = p; b.drawn != nil {
		_ = b.drawn.Set64(p.Done)
	}
}

// makeRoom takes the bar off the screen until there is more progress.
func (b *bar) makeRoom() {
	if b.drawn != nil {
		_ = b.drawn.Clear()
		fmt.Fprint(b.terminal, "\r\x1b[K") // and the ^C that may stand after it
	}
}

// clear takes the bar off the screen until the next stage.
func (b *bar) clear() {
	b.makeRoom()
	b.drawn = nil
}

// String says how much work was done, and how fast.
func (b *bar) String() string {
	seconds := b.at.Sub(b.from).Seconds()
	return fmt.Sprintf("%s in %.1f s (%s a second)", results.Plural(b.last.Sum, b.last.Unit), seconds, results.Count(int64(float64(b.last.Sum)/max(seconds, 1e-6))))
}
