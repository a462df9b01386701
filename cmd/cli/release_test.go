package cli

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"
)

// These tests hold the program to what each release stored and printed; see
// testdata/release/README.md.
const firstRelease, secondRelease, thirdRelease = "testdata/release", "testdata/release2", "testdata/release3"

var releaseBin = flag.String("release", "", "a folder with a release's simulate and mylab, to record the commands that have no output yet")

func TestRelease(t *testing.T)  { testRelease(t, firstRelease) }
func TestRelease2(t *testing.T) { testRelease(t, secondRelease) }

func TestRelease3(t *testing.T) { testRelease(t, thirdRelease) }

func testRelease(t *testing.T, release string) {
	t.Parallel()
	cases, err := filepath.Glob(filepath.Join(release, "printed", "*.txtar"))
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases", err)
	}
	for _, path := range cases {
		name := strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			releaseCase(t, release, name, path)
		})
	}
}

// releaseCase runs the commands of one archive, in a copy of what was stored.
func releaseCase(t *testing.T, release, name, path string) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	dir := copyStored(t, release, string(txtar.Format(archive)))
	program := "simulate"
	switch _, noShell := exec.LookPath("sh"); {
	case name == "forfeit" && noShell != nil:
		t.Skip(noShell)
	case *releaseBin != "" && name == "mylab":
		program = filepath.Join(*releaseBin, name)
	case *releaseBin != "":
		program = filepath.Join(*releaseBin, program)
	case name == "mylab":
		program = buildReleasedExample(t)
	}
	corrected := corrections(t)
	for i, step := range archive.Files {
		got := releaseStep(t, dir, program, step.Name)
		if *releaseBin != "" && len(step.Data) == 0 {
			archive.Files[i].Data = got
			continue
		}
		for _, d := range differences(got, step.Data) {
			if line := name + ": " + step.Name + ": " + d.where; !corrected.MatchString(line) {
				t.Errorf("%s is\n%.600s\nand was\n%.600s", line, d.got, d.want)
			}
		}
	}
	if *releaseBin != "" {
		if err := os.WriteFile(path, txtar.Format(archive), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestReleasedRunsVerifyAndExportTheirDecisions(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip(err)
	}
	for release, names := range map[string]string{
		firstRelease:  "corgi-butt skull kuhhandel claims kuhn leduc liars-dice policy forfeit sweep tournament compare shard-2 unfinished-balance",
		secondRelease: "corgi-butt-2 recorded network sweep tournament balance unfinished-match",
	} {
		dir := copyStored(t, release, "runs/"+strings.ReplaceAll(names, " ", " runs/"))
		for name := range strings.FieldsSeq(names) {
			var saved struct{ Digest string }
			summary := releaseStep(t, dir, "", "cat runs/"+name+"/summary.json")
			if err := json.Unmarshal(bytes.TrimPrefix(summary, []byte("result ")), &saved); err != nil {
				t.Fatal(err)
			}
			verified := releaseStep(t, dir, "simulate", "verify runs/"+name+" --bot wordy=sh␣wordy.sh --workers 1 --format json")
			if !bytes.Contains(verified, fmt.Appendf(nil, `"same":true,"digest":%q`, saved.Digest)) {
				t.Errorf("%s of %s, whose digest is %s: %s", name, release, saved.Digest, verified)
			}
			if rows := releaseStep(t, dir, "simulate", "export runs/"+name+" --format decisions --workers 1"); !bytes.Contains(rows, []byte("SHA-256")) && bytes.Count(rows, []byte("\n")) < 10 {
				t.Errorf("%s of %s has the decisions %s", name, release, rows)
			}
		}
	}
}

// copyStored copies the release's files, and those of its runs that some commands name.
func copyStored(t *testing.T, release, commands string) string {
	dir, stored := t.TempDir(), os.DirFS(filepath.Join(release, "stored"))
	err := fs.WalkDir(stored, ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case !entry.IsDir():
			text, err := fs.ReadFile(stored, path)
			return errors.Join(err, os.WriteFile(filepath.Join(dir, path), text, 0o666))
		case strings.Count(path, "/") == 1 && !strings.Contains(commands, path):
			return fs.SkipDir
		}
		return os.MkdirAll(filepath.Join(dir, path), 0o777)
	})
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

// releaseStep returns what a command prints, or a file for "cat FILE". Long or
// binary output comes as its hash, unless it is a result.
func releaseStep(t *testing.T, dir, program, command string) (out []byte) {
	var stderr bytes.Buffer
	var err error
	if file, ok := strings.CutPrefix(command, "cat "); ok {
		out, err = os.ReadFile(filepath.Join(dir, file))
	} else {
		cmd := exec.CommandContext(t.Context(), program)
		for _, word := range strings.Fields(command) {
			cmd.Args = append(cmd.Args, strings.ReplaceAll(word, "␣", " "))
		}
		cmd.Dir, cmd.Stderr = dir, &stderr
		out, err = cmd.Output()
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &stderr)
	}
	var result bytes.Buffer
	if bytes.HasPrefix(out, []byte("{\n")) && json.Compact(&result, out) == nil {
		return fmt.Appendf(nil, "result %s\n", &result)
	}
	if len(out) > 3000 || !utf8.Valid(out) {
		return fmt.Appendf(nil, "%d bytes with SHA-256 %x\n", len(out), sha256.Sum256(out))
	}
	return out
}

type difference struct{ where, got, want string }

// differences compares results key by key, since they may gain keys, and all
// else byte for byte.
func differences(got, want []byte) []difference {
	var results [2]any
	for i, text := range [][]byte{got, want} {
		text, isResult := bytes.CutPrefix(text, []byte("result "))
		in := json.NewDecoder(bytes.NewReader(text))
		in.UseNumber()
		if !isResult || in.Decode(&results[i]) != nil {
			return jsonDifferences("the output", string(got), string(want))
		}
	}
	return jsonDifferences("", results[0], results[1])
}

func jsonDifferences(where string, got, want any) (all []difference) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				all = append(all, jsonDifferences(where+"."+key, got[key], want[key])...)
			}
			return all
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				all = append(all, jsonDifferences(fmt.Sprintf("%s[%d]", where, i), got[i], want[i])...)
			}
			return all
		}
	default:
		if got == want {
			return nil
		}
	}
	return []difference{{where, fmt.Sprint(got), fmt.Sprint(want)}}
}

// corrections matches the differences that are meant.
func corrections(t *testing.T) *regexp.Regexp {
	text, err := os.ReadFile(filepath.Join(firstRelease, "corrections.txt"))
	if err != nil {
		t.Fatal(err)
	}
	var patterns []string
	for line := range strings.Lines(string(text)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			patterns = append(patterns, line)
		}
	}
	return regexp.MustCompile(strings.Join(patterns, "|"))
}

// buildReleasedExample builds the first release's example module against this source.
func buildReleasedExample(t *testing.T) string {
	if _, err := exec.LookPath("go"); err != nil {
		t.Skip(err)
	}
	module, err := txtar.ParseFile(filepath.Join(firstRelease, "mylab.txtar"))
	if err != nil {
		t.Fatal(err)
	}
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	module.Files = append(module.Files, txtar.File{Name: "go.work", Data: fmt.Appendf(nil, "go 1.26.0\nuse .\nuse %q\n", root)})
	if err := txtar.Write(module, dir); err != nil {
		t.Fatal(err)
	}
	build := exec.CommandContext(t.Context(), "go", "build", "-buildvcs=false", "-ldflags=-s", "-o", "mylab.exe")
	build.Dir, build.Env = dir, append(os.Environ(), "GOWORK=")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return filepath.Join(dir, "mylab.exe")
}
