package usage

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// A Voice words options and commands for one way in, such as the command line or
// the app. The zero Voice, which Error has, uses bare names and gives no command.
type Voice struct {
	Option func(name string) string
	Step   func(Step) string
	// Marks says that an error is shown beside its field, and so need not begin with it.
	Marks bool
}

// An Option is the name of one, as an argument of [Errorf].
type Option string

// A Step is something that the reader can do next.
type Step struct {
	Purpose string // such as "To rate a pool"; empty for a place to look things up
	Command string // such as "list agents"; empty for the same one again
	File    string `json:",omitempty"` // that the command is given
	Option  string `json:",omitempty"`
	Value   string `json:",omitempty"` // of the option, unless the reader must choose
}

type advised struct {
	error
	step Step
}

func (e advised) Unwrap() error { return e.error }

// Advise adds to an error the command that may help.
func Advise(err error, purpose, command string) error {
	return advised{err, Step{Purpose: purpose, Command: command}}
}

// See adds to an error where to look up the "games", "agents" or "metrics". game may be empty.
func See(err error, list, game string) error {
	step := Step{Command: "list " + list}
	if game != "" {
		step.Option, step.Value = "game", game
	}
	return advised{err, step}
}

// Name returns what the voice calls an option.
func (v Voice) Name(option string) string {
	if v.Option == nil {
		return option
	}
	return v.Option(option)
}

// Say returns an error's text in this voice.
func (v Voice) Say(err error) string {
	text := v.words(err)
	if errors.As(err, new(worded)) {
		return text
	}
	advice, ok := errors.AsType[advised](err)
	if !ok || v.Step == nil {
		return text
	}
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text + " " + v.Step(advice.step)
}

// Word returns the error with what Say gives as its text, in any voice. It keeps nil.
func (v Voice) Word(err error) error {
	if err == nil {
		return nil
	}
	return worded{err, v.Say(err)}
}

type worded struct {
	error
	text string
}

func (e worded) Error() string    { return e.text }
func (e worded) Unwrap() error    { return e.error }
func (e worded) say(Voice) string { return e.text }

func (v Voice) words(err error) string {
	var causes []error
	switch err := err.(type) { //nolint:errorlint // each layer is worded in turn
	case interface{ say(Voice) string }:
		return err.say(v)
	case interface{ Unwrap() error }:
		causes = []error{err.Unwrap()}
	case interface{ Unwrap() []error }:
		causes = err.Unwrap()
	}
	text := err.Error()
	for _, cause := range causes {
		if cause != nil {
			text = strings.Replace(text, cause.Error(), v.words(cause), 1)
		}
	}
	return text
}

type bare struct{ error }

func (e bare) Unwrap() error    { return e.error }
func (e bare) say(Voice) string { return e.Error() }

// Bare returns an error whose options keep their bare names in any voice.
func Bare(err error) error { return bare{err} }

// A phrase keeps its format, so that each voice can word the options in it.
type phrase struct {
	format  string
	args    []any
	text    string
	wrapped error
}

// Phrasef is fmt.Errorf for an error that names options: as {budget} in the format,
// or as an argument of type [Option].
func Phrasef(format string, args ...any) error {
	p := &phrase{format: format, args: args, wrapped: fmt.Errorf(format, args...)}
	p.text = p.say(Voice{})
	return p
}

func (p *phrase) Error() string { return p.text }
func (p *phrase) Unwrap() error { return p.wrapped }

// Only a format is searched for this, and so never what a user typed.
var inBraces = regexp.MustCompile(`\{([a-z][a-z-]*)\}`)

func (p *phrase) say(v Voice) string {
	args := slices.Clone(p.args)
	for i, arg := range args {
		switch arg := arg.(type) {
		case Option:
			args[i] = v.Name(string(arg))
		case error:
			args[i] = errors.New(v.words(arg))
		}
	}
	format := inBraces.ReplaceAllStringFunc(p.format, func(name string) string { return v.Name(strings.Trim(name, "{}")) })
	return fmt.Errorf(format, args...).Error()
}

// subject returns the option that the phrase begins with, or "".
func (p *phrase) subject() string {
	if match := inBraces.FindStringSubmatch(p.format); match != nil && strings.HasPrefix(p.format, match[0]) {
		return match[1]
	}
	if len(p.args) > 0 && strings.HasPrefix(p.format, "%v") {
		name, _ := p.args[0].(Option)
		return string(name)
	}
	return ""
}
