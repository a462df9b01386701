// Package form reads what was typed into a page, and draws it again with each
// mistake beside its field. Its fields for games, rules and agents come from
// the catalog.
package form

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Form holds what was typed, and what is wrong with it.
type Form struct {
	typed  url.Values
	errors map[string]string // by field
}

// New returns a form with these values. A field that has none takes its default.
func New(typed url.Values) *Form { return &Form{typed, map[string]string{}} }

// A Field is one box, ready to be drawn.
type Field struct {
	Name, Label, Help string
	Value, Error      string
	Options           []Option // if it is a choice
	Numeric           bool
	Many              bool // several options can be chosen
}

// Split returns the field with its first few options, and with the rest, which
// a page folds away unless one of them is chosen.
func (f Field) Split() (parts struct {
	First, Rest Field
	Open        bool
}) {
	parts.First, parts.Rest = f, f
	if parts.Rest.Options = nil; len(f.Options) > 4 {
		parts.First.Options, parts.Rest.Options = f.Options[:3], f.Options[3:]
	}
	parts.Open = slices.ContainsFunc(parts.Rest.Options, func(o Option) bool { return o.Chosen })
	return parts
}

// An Option is one choice of a field.
type Option struct {
	Value, Label, Help string
	Art                string
	Chosen             bool
}

// Has reports whether a field was sent.
func (f *Form) Has(name string) bool { return f.typed.Has(name) }

// Text returns a field's value without stray spaces, or preset if it was not sent.
func (f *Form) Text(name, preset string) string {
	if !f.typed.Has(name) {
		return preset
	}
	return strings.TrimSpace(f.typed.Get(name))
}

// All returns every value of a field that may be sent several times.
func (f *Form) All(name string) []string { return f.typed[name] }

// Values returns all that was typed.
func (f *Form) Values() url.Values { return f.typed }

// Int returns a field's whole number. If it is none from least to most, Int
// marks the field and returns preset.
func (f *Form) Int(name string, preset, least, most int) int {
	n, err := strconv.Atoi(f.Text(name, strconv.Itoa(preset)))
	if err != nil || n < least || n > most {
		f.Fail(name, "give a whole number from "+strconv.Itoa(least)+" to "+strconv.Itoa(most))
		return preset
	}
	return n
}

// Fail marks a field, unless it is marked already.
func (f *Form) Fail(name, message string) {
	if f.errors[name] == "" {
		f.errors[name] = Sentence(message)
	}
}

// Error returns what is wrong with a field, or "".
func (f *Form) Error(name string) string { return f.errors[name] }

// Failed returns the names of the fields that are marked.
func (f *Form) Failed() []string { return slices.Sorted(maps.Keys(f.errors)) }

// Box returns a field to type in.
func (f *Form) Box(name, label, help, preset string) Field {
	field := Field{Name: name, Label: label, Help: help, Value: preset, Error: f.errors[name]}
	if f.typed.Has(name) {
		field.Value = f.typed.Get(name)
	}
	return field
}

// Choice returns a field with options, of which those typed or else the preset
// ones are chosen.
func (f *Form) Choice(name, label string, options []Option, preset ...string) Field {
	if f.typed.Has(name) {
		preset = f.typed[name]
	}
	field := Field{Name: name, Label: label, Error: f.errors[name], Options: slices.Clone(options)}
	for i, option := range options {
		field.Options[i].Chosen = slices.Contains(preset, option.Value)
	}
	return field
}

// Numbers returns the options from least to most.
func Numbers(least, most int) (options []Option) {
	for n := least; n <= most; n++ {
		options = append(options, Option{Value: strconv.Itoa(n), Label: strconv.Itoa(n)})
	}
	return options
}

var grouped = regexp.MustCompile(`^[1-9]\d{0,2}([,\p{Zs}]\d{3})+$`)

// Ungrouped returns a whole number as the app prints it, 5,000, without its commas.
func Ungrouped(text string) string {
	if !grouped.MatchString(text) {
		return text
	}
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsDigit(r) }), "")
}

// Sentence makes a sentence of an error's text, or of a line of help.
func Sentence(text string) string {
	text = Capital(strings.TrimSpace(text))
	if text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
		return text
	}
	return text + "."
}

// Capital gives a text a capital first letter.
func Capital(text string) string {
	if text == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}
