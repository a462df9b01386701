// Package gamefile turns a game file into an [engine.Spec]. docs/game-files.md
// describes the language.
//
// A file's variables and its place in the code are public. Secrets lie only in
// zones, and each zone declares who sees it. Code can read a secret only where the
// answer is told to the seats, or where it decides what one seat may do with its
// own cards. So no file can leak, and all the rest follows from the declarations:
//
//	view.go     a view is the state with the unseen cards blanked
//	follow.go   a seat follows the game in its mind, to draw worlds for a search
//	narrate.go  events in words and as JSON
//	observe.go  a network's inputs
package gamefile

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

const (
	// Extension ends the name of a game file.
	Extension = ".star"
	// Language is the latest version of the language.
	Language = 1
	// MaxSize is the size of the largest file, in bytes.
	MaxSize = 256 << 10
)

// A file is a compiled game file.
type file struct {
	outline
	text    string
	program *vm.Program
	spec    *engine.Spec
	// first is the game at its fewest seats and default rules. Every other setting
	// declares the same names.
	first  *book
	inputs func() *inputs
	audit  *Audit // nil unless this is an audit's own copy
}

// Compile reads a game file. name is what errors call it, and the name of the
// game. The error is an *engine.Mistake.
func Compile(name string, source []byte) (_ *engine.Spec, err error) {
	defer engine.Catch(&err)
	return compile(name, decode(name, source), false).spec, nil
}

// compile panics with any mistake.
func compile(name, text string, traced bool) *file {
	tree := vm.Parse(name, text)
	checkLanguage(tree)
	f := &file{text: text, program: vm.Compile(tree, slices.Concat(declarations, actions), providedNames, traced)}
	f.outline = readOutline(tree)
	f.inputs = sync.OnceValue(f.survey)
	f.first = f.setUp(0, nil)
	f.spec = f.describe(name)
	return f
}

// decode returns a file's text, the same wherever it was saved.
func decode(name string, source []byte) string {
	if len(source) > MaxSize {
		panic(&engine.Mistake{File: name, Text: fmt.Sprintf("the file has %d KiB, and the limit is %d", len(source)>>10, MaxSize>>10)})
	}
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), source) // bad bytes show below
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	for i, line := range strings.Split(text, "\n") {
		if !utf8.ValidString(line) || strings.ContainsAny(line, "\x00\ufffd") {
			panic(&engine.Mistake{File: name, Line: i + 1, Text: "this line is not in UTF-8. Save the file as plain text with that encoding"})
		}
	}
	return text
}

// describe returns the spec, which has what all settings of the game share.
func (f *file) describe(name string) *engine.Spec {
	b := f.first
	spec := &engine.Spec{
		Name: name, Title: b.title, Help: cmp.Or(b.help, b.title), Revision: 1,
		Digest: fmt.Sprintf("%x", sha256.Sum256([]byte(f.text))), PlayDigest: f.playDigest,
		MinSeats: b.minSeats, MaxSeats: b.maxSeats, ScoreIsPayoff: b.forScore,
		Rules: b.params, Metrics: b.metrics, Endings: f.endings, Events: b.eventTypes(), Bluff: b.bluffDefinition(),
	}
	spec.New = func(players int, rules engine.Values) (_ engine.Rulebook, err error) {
		defer engine.Catch(&err)
		return f.setUp(players, rules), nil
	}
	return spec
}

// A book is the rulebook of a file, for one seat count and one set of rules.
type book struct {
	*file
	declared
	players int
	all     engine.SeatSet
	rules   engine.Values
	start   *state
	opening engine.Log // what happens before the first move
}

// setUp runs the declarations, and then the game up to its first move. With no
// players it takes the fewest, and the default rules.
func (f *file) setUp(players int, rules engine.Values) *book {
	b := &book{file: f, players: players, rules: rules}
	s := &state{book: b}
	s.Machine = *vm.NewMachine(f.program, s)
	s.Declare()
	play := s.finishDeclaring()
	s.Seal(play)
	s.Zones, s.eyes, s.log = make([][]vm.Value, len(b.zones)), b.all, &b.opening
	if s.resume(); s.turn == engine.Nobody {
		s.Fail("the game is over before anybody has made a move")
	}
	b.start, s.log = s, nil
	return b
}

// fail reports a mistake that lies in no one line.
func (f *file) fail(format string, args ...any) {
	panic(&engine.Mistake{File: f.program.File, Text: fmt.Sprintf(format, args...)})
}
