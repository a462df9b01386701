// Package usage marks errors that the user's input caused, and words them.
// The command line exits with status 2 for these and with 1 for all others.
//
// The library writes no flag and no command. An error names an option as {budget}
// and a command as a [Step], and each way in words them with its [Voice].
package usage

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

type badInput struct{ error }

func (e badInput) Unwrap() error { return e.error }
func (badInput) BadInput()       {}

// Errorf is [Phrasef] for bad input.
func Errorf(format string, args ...any) error {
	return badInput{Phrasef(format, args...)}
}

// Is reports whether bad input caused err.
func Is(err error) bool {
	return errors.As(err, new(interface{ BadInput() }))
}

// Unknown reports a name that is not among the known ones, with the nearest
// right spelling or, when none is near, the list. where may be empty:
//
//	unknown rule "bone" for corgi-butt; did you mean "bones"?
func Unknown(what, name, where string, known []string) error {
	text := fmt.Sprintf("unknown %s %s", what, Quote(name))
	if where != "" {
		text += " for " + where
	}
	if near := Nearest(name, known); near != "" {
		return Errorf("%s; did you mean %q?", text, near)
	}
	if len(known) == 0 {
		return Errorf("%s; there are none.", text)
	}
	return Errorf("%s; choose from %s.", text, strings.Join(known, ", "))
}

// Quote quotes the user's text for a message, cut short if it is long.
func Quote(text string) string {
	const most = 80
	if len(text) > most {
		return strconv.Quote(strings.ToValidUTF8(text[:most], "")) + "..."
	}
	return strconv.Quote(text)
}

// Fold returns a name as it is looked up: in lower case, without stray spaces.
func Fold(name string) string {
	return strings.ToLower(strings.TrimSpace(name))
}

// Find returns the position of a name, or -1. Where names differ only in case,
// such as the labels A and a, the exact one wins.
func Find(known []string, name string) int {
	if i := slices.Index(known, strings.TrimSpace(name)); i >= 0 {
		return i
	}
	return slices.IndexFunc(known, func(k string) bool { return Fold(k) == Fold(name) })
}

// Nearest returns the known name that name most likely misspells, or "".
func Nearest(name string, known []string) string {
	name = Fold(name)
	if name == "" || len(name) > 100 {
		return ""
	}
	best, least := "", min(len(name)/3+1, 3)+1
	for _, k := range known {
		if d := distance(name, Fold(k)); d < least {
			best, least = k, d
		}
	}
	if best != "" || len(name) < 3 {
		return best
	}
	for _, k := range known {
		if strings.Contains(Fold(k), name) {
			return k
		}
	}
	return ""
}

// Typo reports whether one slip of a finger, after the first letter, turns the
// known name into the other. It is far stricter than Nearest.
func Typo(name, known string) bool {
	return len(name) > 2 && len(known) > 2 && len(name) <= len(known)+1 && name[0] == known[0] && distance(name, known) == 1
}

// distance counts the insertions, deletions, changes and swaps of neighbours
// that turn a into b.
func distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			d[i][j] = min(d[i-1][j]+1, d[i][j-1]+1, d[i-1][j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
