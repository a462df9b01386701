package cli

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/shlex"

	"github.com/bluffsim/bluffsim/sim"
)

// pages returns the text of the README and of each page of the manual, by path.
func pages(t *testing.T) (root string, texts map[string]string) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	texts = map[string]string{}
	for _, path := range append(paths, filepath.Join(root, "README.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = strings.ReplaceAll(string(text), "\r\n", "\n")
	}
	return root, texts
}

// TestManualCommands runs each page's sh blocks in order, at a small size.
func TestManualCommands(t *testing.T) {
	root, texts := pages(t)
	for path, text := range texts {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Chdir(t.TempDir())
			copyShipped(t, root)
			for _, file := range regexp.MustCompile("(?s)`(\\w+\\.star)`:\n\n```python\n(.*?)```").FindAllStringSubmatch(text, -1) {
				if err := os.WriteFile(file[1], []byte(file[2]), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text, -1) {
				for line := range strings.Lines(strings.ReplaceAll(block[1], "\\\n", " ")) {
					runManualLine(t, strings.Replace(line, "go run ./cmd/simulate", "simulate", 1))
				}
			}
		})
	}
}

// copyShipped copies the studies and the example bots to the current folder.
func copyShipped(t *testing.T, root string) {
	for _, pattern := range []string{"experiments/*.toml", "examples/*.py"} {
		files, _ := fs.Glob(os.DirFS(root), pattern)
		for _, file := range files {
			text, err := os.ReadFile(filepath.Join(root, file))
			if err = errors.Join(err, os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, text, 0o666)); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func runManualLine(t *testing.T, line string) {
	words, err := shlex.Split(line)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	if len(words) == 0 || words[0] == "go" {
		return
	}
	if _, err := exec.LookPath("python3"); err != nil && strings.Contains(line, "python3") {
		t.Skip("python3 is not installed")
	}
	var file string
	if i := slices.Index(words, ">"); i > 0 {
		words, file = words[:i], words[i+1]
	}
	var out, said bytes.Buffer
	switch words[0] {
	case "echo":
		out.WriteString(words[1] + "\n")
	case "simulate":
		a := &app{catalog: sim.Builtin(), stdin: strings.NewReader(""), stdout: &out, stderr: &said}
		if err := a.execute(t.Context(), shrink(t, a, words[1:])); err != nil || out.Len()+said.Len() == 0 {
			t.Fatalf("%s%v\n%s", line, err, &said)
		}
	default:
		t.Fatalf("cannot run %s; put it in a console block", line)
	}
	if file != "" {
		if err := os.WriteFile(file, out.Bytes(), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// shrink adds small sizes to a command, which override those that it has.
func shrink(t *testing.T, a *app, args []string) []string {
	name := args[:1]
	if args[0] == "run" {
		study, err := os.ReadFile(args[1])
		if err != nil {
			t.Fatal(err)
		}
		name = nil
		if command := regexp.MustCompile(`command = "(\w+)"`).FindSubmatch(study); command != nil {
			name = []string{string(command[1])}
		}
	}
	cmd, _, _ := a.root().Find(name)
	small, ok := map[string]string{
		"balance":  "--budget 300",
		"exploit":  "--n 8 --budget 64",
		"train":    "--n 8 --budget 64",
		"solve":    "--n 8 --budget 20 --iterations 10",
		"tune":     "--budget 2000",
		"metagame": "--n 8",
		"critique": "--effort 0.001",
		"resume":   "--n 8",
	}[cmd.Name()]
	if !ok && cmd.Flags().Lookup("n") != nil {
		small = "--n 8"
	}
	// The scripts save a run of each kind, and drawing its plots is a third of the time.
	if cmd.Flags().Lookup("no-save") != nil && !slices.Contains(args, "--out") {
		small += " --no-save"
	}
	return append(args, strings.Fields(small)...)
}

func TestManualLinks(t *testing.T) {
	_, texts := pages(t)
	linked := map[string]bool{}
	for path, text := range texts {
		prose := regexp.MustCompile("(?s)```.*?```").ReplaceAllString(text, "")
		for _, link := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(prose, -1) {
			target := filepath.Join(filepath.Dir(path), link[1])
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", filepath.Base(path), err)
			}
			linked[target] = linked[target] || filepath.Base(path) == "README.md"
		}
	}
	for path := range texts {
		if !linked[path] && filepath.Base(path) != "README.md" {
			t.Errorf("the README does not list %s", filepath.Base(path))
		}
	}
}

func TestEveryCommandHasExamplesThatParse(t *testing.T) {
	newApp := func() *app { return &app{catalog: sim.Builtin()} }
	root := newApp().root()
	for _, cmd := range append(root.Commands(), root) {
		if cmd.Example == "" && !cmd.Hidden {
			t.Errorf("%s has no example", cmd.Name())
		}
		for line := range strings.Lines(cmd.Example) {
			words, err := shlex.Split(line)
			if err != nil {
				t.Fatal(err)
			}
			if i := slices.Index(words, "simulate"); i >= 0 {
				shown, args, err := newApp().root().Find(words[i+1:])
				if err == nil {
					err = shown.ParseFlags(args)
				}
				if err != nil {
					t.Errorf("%s: %v", line, err)
				}
			}
		}
	}
}
