package external

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/agents/agenttest"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/claims"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// The test binary doubles as the bot: "be HOW [ARG]".
func TestMain(m *testing.M) {
	if len(os.Args) > 2 && os.Args[1] == "be" {
		be(os.Args[2], os.Args[len(os.Args)-1])
		return
	}
	m.Run()
}

func be(how, arg string) {
	fmt.Fprintln(os.Stderr, "\x1b[2Jlast words")
	switch how {
	case "deaf":
		time.Sleep(time.Minute)
	case "child": // holds a connection open for as long as it lives
		conn, _ := net.Dial("tcp", arg)
		_, _ = io.Copy(io.Discard, conn)
		return
	case "parent":
		child := exec.Command(os.Args[0], "be", "child", arg)
		child.Stdout, child.Stderr = os.Stdout, os.Stderr
		_ = child.Start()
	}
	var heard strings.Builder
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		heard.WriteString(in.Text() + "\n")
		var message struct{ Legal []string }
		if _ = json.Unmarshal(in.Bytes(), &message); message.Legal == nil {
			continue
		}
		switch how {
		case "exit":
			os.Exit(3)
		case "hang", "parent":
			time.Sleep(time.Minute)
		case "say":
			fmt.Print(arg)
		case "say-and-exit":
			fmt.Print(arg)
			return
		case "twice": // the second time at the end of the game
			fmt.Println(message.Legal[0])
			in.Scan()
			fmt.Println(message.Legal[1])
			_ = os.WriteFile(arg, nil, 0o600)
		case "flood":
			for {
				fmt.Print(strings.Repeat(arg, 1000))
			}
		case "flood-stderr":
			for {
				fmt.Fprint(os.Stderr, strings.Repeat("last words\n", 1000))
			}
		default:
			fmt.Println(message.Legal[0])
		}
	}
	if how == "record" {
		_ = os.WriteFile(arg, []byte(heard.String()), 0o600)
	}
}

func newBot(ctx context.Context, t *testing.T, timeout time.Duration, args ...string) (*agent, *engine.Table) {
	g := agenttest.Setup(t, claims.Spec, 2, engine.Values{"hand": 1})
	spec := Bot{Name: "bot", Command: slices.Concat([]string{os.Args[0], "be"}, args)}.Spec(ctx, timeout)
	a := agenttest.NewAgent(t, g, spec, nil).(*agent)
	t.Cleanup(func() { _ = a.Close() })
	return a, agenttest.Play(t, g, "deal cow", "deal pig")
}

func firstMove(a *agent, table *engine.Table) (engine.Move, error) {
	if err := a.Start(0); err != nil {
		return 0, err
	}
	return a.Move(table.View(0), engine.NewRand(1))
}

func TestWhatABotHears(t *testing.T) {
	path := filepath.Join(t.TempDir(), "heard")
	a, table := newBot(t.Context(), t, time.Minute, "record", path)
	if a.process != nil {
		t.Error("the process starts before a game does")
	}
	m, err := firstMove(a, table)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range []engine.Move{m, claims.Accept, claims.Claim(2), claims.Accept} {
		table.Play(m)
	}
	if err := errors.Join(a.End(table.View(0), 0b11, []int{1, 1}), a.Close()); err != nil {
		t.Fatal(err)
	}
	got, _ := os.ReadFile(path)
	if want, _ := os.ReadFile("testdata/heard.jsonl"); string(got) != string(want) {
		t.Errorf("the bot heard\n%s", got)
	}
}

func TestSloppyAnswersAreUnderstood(t *testing.T) {
	for _, answer := range []string{"claim cat\r\n", "\ufeffclaim cat\n", "\n  CLAIM \t Cat \n\n"} {
		if m, err := firstMove(newBot(t.Context(), t, time.Minute, "say", answer)); m != claims.Claim(2) || err != nil {
			t.Errorf("%q gives %v, %v", answer, m, err)
		}
	}
}

func TestFaults(t *testing.T) {
	const short, long = time.Second, time.Minute
	for _, c := range []struct {
		timeout time.Duration
		args    []string
		want    string
	}{
		{long, []string{"exit"}, "exited (exit status 3)"},
		{short, []string{"hang"}, "timed out: no answer within 1s"},
		{short, []string{"deaf"}, "timed out"},
		{short, []string{"flood-stderr"}, "timed out"},
		{long, []string{"say", "hello\n"}, `answered "hello", which is not a move; it could play claim rooster, `},
		{long, []string{"say", "accept\n"}, `answered "accept", which is illegal`},
		{short, []string{"say", "claim c"}, `sent half a line, "claim c" without a newline, and timed out`},
		{long, []string{"say-and-exit", "claim cat"}, "without a newline, and exited (exit status 0)"},
		{long, []string{"flood", "x"}, "flooded its output"},
		{long, []string{"flood", "\n"}, "flooded its output"},
		{long, []string{"flood", "claim cat\n"}, "wrote more than one line"},
	} {
		t.Run(strings.Join(c.args, " "), func(t *testing.T) {
			t.Parallel()
			a, table := newBot(t.Context(), t, c.timeout, c.args...)
			_, err := firstMove(a, table)
			text := fmt.Sprint(err)
			if !strings.Contains(text, c.want) || !strings.Contains(text, "last words") || strings.Contains(text, "\x1b") || len(text) > 1000 {
				t.Errorf("got %s\nwant %s", text, c.want)
			}
			if err := a.End(table.View(0), 0b10, []int{0, 0}); err != nil || a.process != nil {
				t.Errorf("after the fault End gives %v, with the process %v", err, a.process)
			}
		})
	}
}

func TestALateLineIsNotTheNextAnswer(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a pipe cannot be read without waiting")
	}
	written := filepath.Join(t.TempDir(), "written")
	a, table := newBot(t.Context(), t, time.Minute, "twice", written)
	_, err := firstMove(a, table)
	if err := errors.Join(err, a.End(table.View(0), 0b01, []int{1, 0})); err != nil {
		t.Fatal(err)
	}
	for range 2000 {
		if _, err := os.Stat(written); err == nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if m, err := firstMove(a, table); !strings.Contains(fmt.Sprint(err), `wrote "claim goose" when nothing was asked`) {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestABotRunsInItsFolder(t *testing.T) {
	dir := t.TempDir()
	self, _ := os.Executable()
	bot, err := Parse(Bot{Name: "a", Command: []string{self, "be", "record", "heard"}, Dir: dir}.String())
	if err := errors.Join(err, bot.Find()); err != nil {
		t.Fatal(err)
	}
	p, err := startProcess(t.Context(), bot, time.Minute)
	if err != nil {
		t.Fatal(err)
	}
	p.stop(time.Minute)
	if _, err := os.Stat(filepath.Join(dir, "heard")); err != nil {
		t.Error(err)
	}
	if bot.Dir = filepath.Join(dir, "missing"); !usage.Is(bot.Find()) {
		t.Errorf("a missing folder gives %v", bot.Find())
	}
}

func TestTheGameAfterAFaultGetsANewProcess(t *testing.T) {
	a, table := newBot(t.Context(), t, time.Minute, "say", "accept\n")
	if _, err := firstMove(a, table); err == nil {
		t.Fatal("an illegal move was taken")
	}
	table.Play(claims.Claim(0))
	if err := a.Start(1); err != nil {
		t.Fatal(err)
	}
	if m, err := a.Move(table.View(1), engine.NewRand(1)); m != claims.Accept || err != nil {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestNothingIsLeftBehind(t *testing.T) {
	for _, end := range []string{"close", "interrupt"} {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Skip(err)
		}
		ctx, interrupt := context.WithCancel(t.Context())
		a, table := newBot(ctx, t, time.Minute, "parent", listener.Addr().String())
		if err := a.Start(0); err != nil {
			t.Fatal(err)
		}
		child, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		if end == "interrupt" {
			time.AfterFunc(20*time.Millisecond, interrupt)
			if _, err := a.Move(table.View(0), engine.NewRand(1)); !errors.Is(err, context.Canceled) {
				t.Errorf("an interrupted move gives %v", err)
			}
		}
		_ = a.Close()
		_ = child.SetReadDeadline(time.Now().Add(20 * time.Second))
		if _, err := child.Read(make([]byte, 1)); errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("%s: the bot's child lives on", end)
		}
		interrupt()
		_, _ = child.Close(), listener.Close()
	}
}

func TestParse(t *testing.T) {
	bot, err := Parse(` mine = python3 "my bots/a.py" --k='x y' $HOME;rm`)
	if want := []string{"python3", "my bots/a.py", "--k=x y", "$HOME;rm"}; err != nil || bot.Name != "mine" || !slices.Equal(bot.Command, want) {
		t.Errorf("got %q, %v", bot, err)
	}
	words, err := split(`"C:\Program Files\py.exe" bots\new.py 'it'\''s'`, true)
	if want := []string{`C:\Program Files\py.exe`, `bots\new.py`, "it's"}; err != nil || !slices.Equal(words, want) {
		t.Errorf("got %q, %v", words, err)
	}
	for _, text := range []string{"", "python3 bot.py", "=x", "a,b=x", "a:b=x", "a=", "a=cd x &&", `a="x`, "a=" + strings.Repeat("x", maxCommand+1)} {
		if _, err := Parse(text); !usage.Is(err) {
			t.Errorf("%.20q gives %v", text, err)
		}
	}
	if err := (Bot{Name: "a", Command: []string{"./no such program"}}).Find(); !usage.Is(err) {
		t.Errorf("a missing program gives %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`mine=python3 "a b.py" 'c' \d # e`)
	f.Fuzz(func(t *testing.T, text string) {
		if bot, err := Parse(text); err == nil && (bot.Name == "" || len(bot.Command) == 0) || err != nil && !usage.Is(err) {
			t.Errorf("%q gives %q, %v", text, bot, err)
		}
	})
}
