package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestJoin(t *testing.T) {
	for want, args := range map[string][]string{
		`simulate --agents mcts:sims=50,greedy --vary bones=6..24`: {"simulate", "--agents", "mcts:sims=50,greedy", "--vary", "bones=6..24"},
		`'a=b' a=b '=b' '' 'it'\''s'`:                              {"a=b", "a=b", "=b", "", "it's"},
	} {
		if got := Join(args); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAShellReadsArgumentsBack(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("there is no sh")
	}
	args := []string{"", "two words", "$HOME", "$(echo x)", "`echo x`", "{a,b}", "''", `\'`, "柴犬"}
	for c := byte(1); c < 128; c++ {
		args = append(args, string(c), "a"+string(c)+"b")
	}
	sh := exec.Command("sh", "-c", Join(append([]string{"printf", `%s\0`}, args...)))
	sh.Dir = t.TempDir()
	out, err := sh.Output()
	if got := strings.Split(string(out), "\x00"); err != nil || !slices.Equal(got, append(args, "")) {
		t.Errorf("the shell read %q, %v", got, err)
	}
}
