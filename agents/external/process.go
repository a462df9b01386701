package external

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
	"unicode"

	"github.com/bluffsim/bluffsim/internal/fault"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const (
	maxAnswer = 4096 // bytes, blank lines before it included
	tailBytes = 2000 // of standard error, kept for a fault
	tailLines = 12
	// exitGrace is how long a bot has to exit once its input has ended.
	exitGrace = 2 * time.Second

	blank     = "\ufeff \t\r\n"
	oneAnswer = `Only a message with "legal" takes an answer; all else belongs on standard error`
)

// A process is a running bot, with all that it starts in turn.
type process struct {
	ctx     context.Context
	timeout time.Duration
	in      *os.File
	out     *os.File
	answer  []byte
	stderr  tail
	failed  error // met while nothing was asked

	// When the clock runs out it kills the bot and closes its pipes, which ends
	// any wait on them, also where pipes have no deadlines.
	clock   clock
	late    atomic.Bool
	written atomic.Int64 // bytes, in all its life

	kill   context.CancelFunc
	exited chan struct{} // closed once it is gone and state is set
	state  *os.ProcessState
}

func startProcess(ctx context.Context, bot Bot, timeout time.Duration) (*process, error) {
	life, kill := context.WithCancel(ctx)
	p := &process{ctx: ctx, timeout: timeout, answer: make([]byte, maxAnswer), kill: kill, exited: make(chan struct{})}
	cmd := exec.CommandContext(life, bot.Command[0], bot.Command[1:]...)
	cmd.Dir = bot.Dir
	// Its children may hold standard error open after it has gone.
	cmd.Stderr, cmd.WaitDelay = &p.stderr, 200*time.Millisecond
	started := make(chan error)
	go p.run(cmd, started)
	if err := <-started; err != nil {
		kill()
		if errors.Is(err, syscall.EMFILE) || errors.Is(err, syscall.EAGAIN) {
			err = usage.Phrasef("%w. Each worker runs its own copy; give fewer {workers}, or raise the limit with ulimit", err)
		}
		return nil, &fault.Error{Fatal: true, Err: fmt.Errorf("it could not be started: %w", err)}
	}
	context.AfterFunc(life, func() { _, _ = p.in.Close(), p.out.Close() })
	p.clock = clock{
		timeout:  timeout,
		starting: func() bool { return unread(p.in, int(p.written.Load())) },
		queued:   func() time.Duration { return queuedFor(cmd.Process.Pid) },
		expire:   func() { p.late.Store(true); kill() },
	}
	return p, nil
}

// run starts the command, waits for it, and then kills what it left behind.
func (p *process) run(cmd *exec.Cmd, started chan<- error) {
	// Linux ties the bot's life to the thread that starts it.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	killGroup, err := p.launch(cmd)
	if started <- err; err != nil {
		return
	}
	_ = cmd.Wait() // ProcessState says how it went
	killGroup()
	p.state = cmd.ProcessState
	close(p.exited)
}

func (p *process) launch(cmd *exec.Cmd) (killGroup func(), err error) {
	// Wait would close a StdoutPipe, perhaps before a last answer is read.
	out, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer func() { _ = theirs.Close() }()
	p.out, cmd.Stdout = out, theirs
	input, in, err := os.Pipe()
	if err == nil {
		defer func() { _ = input.Close() }()
		p.in, cmd.Stdin = in, input
		killGroup, err = startGroup(cmd)
	}
	if err != nil {
		_, _ = out.Close(), in.Close()
	}
	return killGroup, err
}

// tell sends messages that need no answer.
func (p *process) tell(messages []byte) error {
	if p.failed != nil {
		return p.failed
	}
	p.written.Add(int64(len(messages)))
	p.clock.start()
	defer p.clock.stop()
	if _, err := p.in.Write(messages); err != nil {
		return p.explain("stopped reading its input", nil)
	}
	return nil
}

// ask sends messages that end in a request, and returns the answer.
func (p *process) ask(messages []byte) (string, error) {
	if p.failed != nil {
		return "", p.failed
	}
	// A line that is already there would pass for the answer, and put all later ones out of step.
	if early := firstLine(p.answer[:readWaiting(p.out, p.answer)]); early != "" {
		return "", failure(fault.Stray, "wrote %s when nothing was asked. %s", usage.Quote(early), oneAnswer)
	}
	p.written.Add(int64(len(messages)))
	p.clock.start()
	defer p.clock.stop()
	if _, err := p.in.Write(messages); err != nil {
		return "", p.explain("stopped reading its input", nil)
	}
	for n := 0; n < len(p.answer); {
		var err error
		more := readQuick(p.out, p.answer[n:])
		if more == 0 {
			more, err = p.out.Read(p.answer[n:])
		}
		n += more
		text := bytes.TrimLeft(p.answer[:n], blank)
		if line, rest, whole := bytes.Cut(text, []byte("\n")); whole {
			if next := firstLine(rest); next != "" {
				return "", failure(fault.Stray, "wrote more than one line: %s, then %s. %s", usage.Quote(string(line)), usage.Quote(next), oneAnswer)
			}
			return string(bytes.TrimSpace(line)), nil
		}
		if err != nil {
			return "", p.explain("closed its output", text)
		}
	}
	return "", failure(fault.Stray, "flooded its output: %d bytes hold no whole answer", maxAnswer)
}

// firstLine returns the first line that is not blank, or "".
func firstLine(output []byte) string {
	line, _, _ := bytes.Cut(bytes.TrimLeft(output, blank), []byte("\n"))
	return string(bytes.TrimSpace(line))
}

// explain says why a pipe failed. symptom is the reason if no other is found,
// and half is what had been read of the answer.
func (p *process) explain(symptom string, half []byte) error {
	if !p.late.Load() {
		select {
		case <-p.exited:
			symptom = fmt.Sprintf("exited (%v)", p.state)
		case <-time.After(exitGrace / 2):
		}
	}
	reason := fault.Exited
	switch {
	case p.ctx.Err() != nil:
		return p.ctx.Err()
	case p.late.Load() && len(half) == 0:
		return failure(fault.TimedOut, "timed out: no answer within %v. Does it flush its output? {bot-timeout} allows longer", p.timeout)
	case p.late.Load():
		reason, symptom = fault.TimedOut, fmt.Sprintf("timed out after %v", p.timeout)
	}
	if len(half) > 0 {
		return failure(reason, "sent half a line, %s without a newline, and %s", usage.Quote(string(half)), symptom)
	}
	return failure(reason, "%s", symptom)
}

// failure words a bot's fault, in a sentence that goes on from "it".
func failure(reason, format string, args ...any) error {
	return fault.New(reason, usage.Phrasef("it "+format, args...))
}

// stop ends the bot's input, kills it unless it exits within grace, and
// returns the end of its standard error.
func (p *process) stop(grace time.Duration) string {
	_ = p.in.Close() // it may be closed already
	select {
	case <-p.exited:
	case <-time.After(grace):
	}
	p.kill()
	<-p.exited
	_ = p.out.Close() // before the next process needs files of its own
	return p.stderr.String()
}

// A tail keeps the last bytes written to it.
type tail []byte

func (t *tail) Write(b []byte) (int, error) {
	*t = append(*t, b[max(0, len(b)-tailBytes):]...)
	if extra := len(*t) - tailBytes; extra > 0 {
		*t = append((*t)[:0], (*t)[extra:]...)
	}
	return len(b), nil
}

// String returns the last lines, without codes that would steer a terminal.
func (t *tail) String() string {
	text := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(*t))
	lines := strings.Split(strings.TrimRight(text, " \t\n"), "\n")
	return strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}
