package inputs

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/internal/usage"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSet(t *testing.T) *Set {
	s := new(Set)
	t.Cleanup(s.Close)
	return s
}

// contents returns a file by both ways of asking for it.
func contents(t *testing.T, s *Set, name string) string {
	t.Helper()
	path, err := s.Path(name)
	must(t, err)
	copied, err := os.ReadFile(path)
	must(t, err)
	read, err := s.Read(name, MaxBytes)
	if must(t, err); !bytes.Equal(read, copied) {
		t.Errorf("%s reads as %.20q, and its copy holds %.20q", name, read, copied)
	}
	return string(read)
}

func TestAFileIsReadOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, text := range []string{"abc", ""} {
		must(t, os.WriteFile("a.csv", []byte(text), 0o666))
		read, copied := newSet(t), newSet(t)
		_, reading := read.Read("a.csv", 3)
		_, copying := copied.Path("a.csv")
		must(t, errors.Join(reading, copying, os.WriteFile("a.csv", []byte("other"), 0o666)))
		for _, s := range []*Set{read, copied} {
			if contents(t, s, "a.csv") != text || contents(t, s, "./a.csv") != text {
				t.Errorf("it no longer holds %q", text)
			}
			// The published SHA-256 of "abc".
			if sum := s.List()[0].SHA256; text == "abc" && sum != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
				t.Errorf("the hash is %s", sum)
			}
		}
	}
	if contents(t, nil, "a.csv") != "other" {
		t.Error("a nil set does not go to the original")
	}
}

func TestBadFilesAreBadInput(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("long", []byte("12345"), 0o666))
	stored := Open("run", []File{{Path: "odd", SHA256: "../../long"}, {Path: "lost", SHA256: hashOf(nil)}})
	for _, c := range []struct {
		set        *Set
		name, want string
	}{
		{newSet(t), "long", "larger than the limit"}, {newSet(t), "none", "cannot be read"}, {newSet(t), ".", "cannot be read"},
		{stored, "long", "holds no file"}, {stored, "odd", "no SHA-256"}, {stored, "lost", "is gone"},
	} {
		if _, err := c.set.Read(c.name, 4); !usage.Is(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.name, err, c.want)
		}
	}
}

func TestAMadeFileIsMadeOnce(t *testing.T) {
	dir, s := t.TempDir(), newSet(t)
	_, err := s.Make("learned.net", func() ([]byte, error) { return []byte("first"), nil })
	must(t, errors.Join(err, s.Keep(dir)))
	for _, s := range []*Set{s, Open(dir, s.List())} {
		got, err := s.Make("learned.net", func() ([]byte, error) { return []byte("second"), nil })
		if err != nil || string(got) != "first" || contents(t, s, "learned.net") != "first" {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestRunsShareALargeFileAndEachIsWhole(t *testing.T) {
	t.Chdir(t.TempDir())
	text := strings.Repeat("weights ", largeFile)
	must(t, os.WriteFile("m.net", []byte(text), 0o666))
	var files []File
	keep := func(dir string) os.FileInfo {
		s := newSet(t)
		_, err := s.Path("m.net")
		must(t, errors.Join(err, os.MkdirAll(dir, 0o777), s.Keep(dir)))
		files = s.List()
		info, err := os.Stat(filepath.Join(dir, Dir, files[0].copyName()))
		must(t, err)
		return info
	}
	original, err := os.Stat("m.net")
	must(t, err)
	first := keep("runs/a")
	if os.SameFile(first, original) || !os.SameFile(first, keep("runs/b")) || !os.SameFile(first, keep("elsewhere")) {
		t.Error("the runs must share one copy, and not the original")
	}
	must(t, errors.Join(os.RemoveAll("runs"), os.Rename("m.net", "away")))
	if contents(t, Open("elsewhere", files), "m.net") != text {
		t.Error("the last run has lost its file")
	}

	damaged := filepath.Join("elsewhere", Dir, files[0].copyName())
	must(t, errors.Join(os.Chmod(damaged, 0o666), os.Truncate(damaged, largeFile), os.Rename("away", "m.net")))
	if keep("next").Size() != int64(len(text)) {
		t.Error("a damaged copy was shared")
	}
	if newSet(t).Prune("next"); len(folders("next")) != 1 || holds(filepath.Join("next", Dir, files[0].copyName()), files[0].SHA256) {
		t.Error("a copy that nothing needs was left")
	}
}
