//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestUsersTextCannotSteerTheTerminal(t *testing.T) {
	const folder, label = "a\x1b[2Jb", "x\u202ey"
	dir := t.TempDir()
	for _, args := range [][]string{
		{"--game", "kuhn", "--agents", "random:as=" + label + ",random", "--n", "4", "--out", folder},
		{"report", folder, "--format", "json"},
		{"report", folder, "--format", "markdown"},
		{"replay", folder, "--index", "0"},
		{"run", folder + ".toml"},
		{"replay", folder + ".jsonl"},
		{"check", "--game", "kuhn", "--agents", "random:as=" + label, "--n", "1"},
		{"--" + folder},
	} {
		cmd := exec.Command("simulate", args...) // TestMain puts it on the path
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput()
		if text := string(out); strings.ContainsAny(text, "\x1b\u202e") || !strings.Contains(text, `\x1b`) && !strings.Contains(text, `\u202e`) {
			t.Errorf("%q printed %q", args, out)
		}
	}
	for _, name := range []string{"report.html", "plots/mean-scores.svg"} {
		if text, err := os.ReadFile(filepath.Join(dir, folder, name)); err != nil || strings.Contains(string(text), "\u202e") {
			t.Errorf("%s holds the character: %v", name, err)
		}
	}
}
