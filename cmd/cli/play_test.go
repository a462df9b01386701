package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/bluffsim/bluffsim/cmd/internal/terminal"
	"github.com/bluffsim/bluffsim/sim"
	"github.com/bluffsim/bluffsim/sim/record"
)

// typist calls a function each time that the program waits for a line.
type typist func() (line string, more bool)

func (next typist) Read(p []byte) (int, error) {
	line, more := next()
	if !more {
		return 0, io.EOF
	}
	return copy(p, line+"\n"), nil
}

func savedGame(t *testing.T, path string) record.Record {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	game, err := record.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// Whenever the window is closed, the program is waiting for a line.
func TestTheGameSoFarIsAlwaysSaved(t *testing.T) {
	path, saved := filepath.Join(t.TempDir(), "game.jsonl"), []int{}
	a := &app{catalog: sim.Builtin(), stdout: io.Discard, stderr: io.Discard, stdin: typist(func() (string, bool) {
		saved = append(saved, len(savedGame(t, path).Moves))
		return "1", len(saved) < 4
	})}
	if err := a.execute(t.Context(), []string{"play", "--game", "claims", "--agents", "human,greedy", "--out", path}); err != nil {
		t.Fatal(err)
	}
	// Two hands of five are dealt. The person then claims, answers, and claims again.
	if want := []int{10, 13, 14, 17}; !slices.Equal(saved, want) || !slices.Equal(savedGame(t, path).People, []int{1}) {
		t.Errorf("the file had %v moves at the prompts, want %v", saved, want)
	}
}

func TestAGameThatCannotBeSavedIsPrinted(t *testing.T) {
	dir, lines := filepath.Join(t.TempDir(), "games"), 0
	var said strings.Builder
	a := &app{catalog: sim.Builtin(), stdout: io.Discard, stderr: &said, stdin: typist(func() (string, bool) {
		if lines++; lines == 2 {
			_ = os.Rename(dir, dir+"-moved")
		}
		return "1", true
	})}
	err := a.execute(t.Context(), []string{"play", "--game", "claims", "--agents", "human,greedy", "--seed", "1", "--out", dir})
	_, line, _ := strings.Cut(said.String(), "whole game:\n")
	whole, unread := record.Parse([]byte(line))
	if err == nil || unread != nil || len(whole.Moves) != 30 || strings.Count(said.String(), "Warning") != 1 {
		t.Errorf("got %v and %v, after\n%s", err, unread, &said)
	}
	if kept := savedGame(t, filepath.Join(dir+"-moved", "play-claims-1.jsonl")); len(kept.Moves) != 13 {
		t.Errorf("the file keeps %v", kept.Moves)
	}
}

func TestSecondsGoWithAPersonsMoves(t *testing.T) {
	cell, err := sim.Setup{Game: "kuhn", Agents: []string{"human", "human"}}.Cell(sim.Builtin())
	if err != nil {
		t.Fatal(err)
	}
	session, err := sim.NewSession(t.Context(), sim.Builtin(), cell)
	if err != nil {
		t.Fatal(err)
	}
	slow := typist(func() (string, bool) { time.Sleep(20 * time.Millisecond); return "1", true })
	g := &terminalGame{cell: cell, session: session, console: &terminal.Console{
		In: slow, Out: io.Discard, Game: session.Game(), Names: cell.Agents, People: 0b11, Terminal: true,
	}}
	if err := errors.Join(session.Start(0, 0), g.play(), session.Close()); err != nil {
		t.Fatal(err)
	}
	if s := g.record().Seconds; len(s) != 4 || s[0]+s[1] != 0 || min(s[2], s[3]) < 0.02 {
		t.Errorf("two cards and two checks took %v seconds", s)
	}
}
