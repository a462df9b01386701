// Package option reads the options of a command from the tags of its Config. Flags,
// the keys of a study, Python's keywords, the app's forms and a run's manifest all
// go through it, so an option is written once:
//
//	Budget int64 `option:"budget" default:"100000" help:"the most games to play"`
//
// A field may be a string, a bool, a whole number or a pointer to one, a float64, a
// time.Duration, a []string, a map of rules, or any for a number or a text. Its zero
// value means "not given".
//
//	option   the name, and after commas any of the traits below
//	help     what it does
//	label    its name on a form, if that is not the option's
//	as       what help calls its value, such as FILE
//	default  what [List.Complete] puts in place of the zero value
//	range    LO..HI for a number; by default from 1, or from above 0, to 10^12
//	choices  the words that it takes. A bool is true for the second of two
//
// The traits are agents, path, table and unstored, as the fields of [Option]
// describe, and filled for other text that cannot be empty.
//
// An embedded struct gives its options too. Its own tag may narrow them, as in
// only:"game,seed", and may give one other help, as in seed:"a fresh one".
package option

import (
	"cmp"
	"errors"
	"reflect"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// An Option is one field of a struct, which it reads and sets as text.
type Option struct {
	Name, Help, Label string
	Placeholder       string
	Default           string
	Choices           []string

	Agents   bool // it names agents, with commas between them if it is a list
	Path     bool // it names a file or a folder
	Table    bool // it is a list of KEY=VALUE
	Unstored bool // it says where a result goes, and is no part of it
	Embedded bool // it comes from an embedded struct

	Given bool // it has been set

	filled    bool
	bounds    string
	field     reflect.Value
	inherited map[string]bool // see Inherit
}

// A List holds the options of one command.
type List []*Option

// Of returns the options of the struct that config points to.
func Of(config any) (list List) {
	value := reflect.ValueOf(config).Elem()
	for i := range value.NumField() {
		field := value.Type().Field(i)
		if _, tagged := field.Tag.Lookup("option"); tagged {
			list = append(list, newOption(field.Tag, value.Field(i)))
		} else if field.Anonymous && field.Type.Kind() == reflect.Struct {
			list = append(list, embedded(field.Tag, value.Field(i))...)
		}
	}
	return list
}

func newOption(tag reflect.StructTag, field reflect.Value) *Option {
	words := strings.Split(tag.Get("option"), ",")
	has := func(trait string) bool { return slices.Contains(words[1:], trait) }
	o := &Option{
		Name: words[0], Help: tag.Get("help"), Label: cmp.Or(tag.Get("label"), strings.ReplaceAll(words[0], "-", " ")),
		Placeholder: tag.Get("as"), Default: tag.Get("default"), bounds: tag.Get("range"), field: field,
		Agents: has("agents"), Path: has("path"), Table: has("table"), Unstored: has("unstored"), filled: has("filled") || has("path"),
	}
	if choices := tag.Get("choices"); choices != "" {
		o.Choices = strings.Split(choices, ",")
	}
	return o
}

func embedded(tag reflect.StructTag, field reflect.Value) List {
	list := Of(field.Addr().Interface())
	if only, ok := tag.Lookup("only"); ok {
		list = list.Only(strings.Split(only, ",")...)
	}
	for _, o := range list {
		o.Embedded, o.Help = true, cmp.Or(tag.Get(o.Name), o.Help)
	}
	return list
}

// Loose returns an option that belongs to no struct, and takes any list of texts.
func Loose(name string) *Option {
	return &Option{Name: name, Label: name, field: reflect.ValueOf(new([]string)).Elem()}
}

// Find returns the option of a name, or nil.
func (l List) Find(name string) *Option {
	if i := slices.IndexFunc(l, func(o *Option) bool { return o.Name == name }); i >= 0 {
		return l[i]
	}
	return nil
}

// Lookup is Find for a key that somebody typed. It may have any case, underscores
// for dashes and, for a list, a plural: rules for rule.
func (l List) Lookup(key string) *Option {
	name := strings.ReplaceAll(usage.Fold(key), "_", "-")
	if o := l.Find(strings.TrimSuffix(name, "s")); o != nil && o.IsList() {
		return o
	}
	return l.Find(name)
}

// Only returns the options that have one of these names.
func (l List) Only(names ...string) List {
	return slices.DeleteFunc(slices.Clone(l), func(o *Option) bool { return !slices.Contains(names, o.Name) })
}

// Without returns those that have none of them.
func (l List) Without(names ...string) List {
	return slices.DeleteFunc(slices.Clone(l), func(o *Option) bool { return slices.Contains(names, o.Name) })
}

// Keys returns the names as a study or Python writes them.
func (l List) Keys() (keys []string) {
	for _, o := range l {
		keys = append(keys, Key(o.Name))
	}
	return keys
}

// Key returns an option's name as a study or Python writes it.
func Key(name string) string {
	if name == "rule" || name == "bot" {
		return name + "s"
	}
	return strings.ReplaceAll(name, "-", "_")
}

// Complete fills in the defaults, and refuses what a Go program has put in a field
// but nobody could have typed.
func (l List) Complete() (err error) {
	for _, o := range l {
		switch texts := o.Texts(); {
		case o.IsList():
		case len(texts) > 0:
			err = errors.Join(err, o.parse(texts[0]))
		case o.Default != "":
			err = errors.Join(err, o.parse(o.Default))
		default:
			o.field.SetZero()
		}
	}
	return err
}

// IsList reports whether the option takes several values.
func (o *Option) IsList() bool {
	return o.field.Kind() == reflect.Slice || o.field.Kind() == reflect.Map
}

// IsSwitch reports whether the option is just on or off.
func (o *Option) IsSwitch() bool { return o.field.Kind() == reflect.Bool && o.Choices == nil }

// IsNumber reports whether the option takes a number.
func (o *Option) IsNumber() bool {
	return o.field.CanInt() || o.field.CanFloat() || o.field.Kind() == reflect.Pointer
}

// Clear gives the option its zero value.
func (o *Option) Clear() {
	o.field.SetZero()
	o.Given, o.inherited = false, nil
}
