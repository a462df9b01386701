package option

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bluffsim/bluffsim/internal/usage"
)

// Items cuts a value, as it is typed, into what Set takes: a list of agents at its commas.
func (o *Option) Items(text string) []string {
	if o.Agents && o.IsList() {
		return Split(text)
	}
	return []string{text}
}

// Set gives the option a value, or a list further items.
func (o *Option) Set(items ...string) error {
	for _, item := range items {
		if err := o.set(item); err != nil {
			return err
		}
	}
	return nil
}

func (o *Option) set(text string) error {
	key := o.keyOf(text)
	replaces := o.inherited[key]
	delete(o.inherited, key)
	o.Given = true
	switch o.field.Kind() {
	case reflect.Map:
		return o.addRule(text, replaces)
	case reflect.Slice:
		items := o.Texts()
		switch {
		case replaces && o.Table: // in its place, since the order of axes matters
			items[slices.IndexFunc(items, func(item string) bool { return o.keyOf(item) == key })] = text
		case replaces:
			items = []string{text}
		default:
			items = append(items, text)
		}
		o.field.Set(reflect.ValueOf(items))
		return nil
	}
	return o.parse(text)
}

// Inherit lets later values override those that the option has now, as flags do a
// study's. A table is overridden key by key, and any other list as a whole.
func (o *Option) Inherit() {
	o.inherited = map[string]bool{}
	for _, text := range o.Texts() {
		o.inherited[o.keyOf(text)] = true
	}
}

// Inherited reports whether an item is from before Inherit, and still stands.
func (o *Option) Inherited(item string) bool { return o.inherited[o.keyOf(item)] }

func (o *Option) keyOf(item string) string {
	if !o.Table {
		return ""
	}
	key, _, _ := strings.Cut(item, "=")
	return usage.Fold(key)
}

func (o *Option) addRule(text string, replaces bool) error {
	_, value, ok := strings.Cut(text, "=")
	if !ok {
		return o.refuse(text, "KEY=VALUE, such as bones=12")
	}
	if o.field.IsNil() {
		o.field.Set(reflect.MakeMap(o.field.Type()))
	}
	key := reflect.ValueOf(o.keyOf(text))
	if o.field.MapIndex(key).IsValid() && !replaces {
		twice := usage.Errorf("rule %s is given twice", usage.Quote(key.String()))
		return usage.At(o.Name, text, usage.Advise(twice, "To try several values", "sweep"))
	}
	o.field.SetMapIndex(key, reflect.ValueOf(strings.TrimSpace(value)))
	return nil
}

// parse sets an option that is no list.
func (o *Option) parse(text string) error {
	if o.Choices != nil {
		return o.parseChoice(text)
	}
	if text == "" && o.filled { // such as a script's variable that was never set
		return usage.Errorf("%v is empty; give it a value, or leave it out", usage.Option(o.Name))
	}
	switch field := o.field.Addr().Interface().(type) {
	case *string:
		*field = text
	case *any: // whoever declares it reads it
		*field = text
	case *bool:
		on, err := strconv.ParseBool(text)
		if *field = on; err != nil {
			return o.refuse(text, "true or false")
		}
	case **uint64:
		seed, err := strconv.ParseUint(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 10, 64)
		if *field = &seed; err != nil {
			return o.refuse(text, "a whole number from 0 to 2^64-1")
		}
	case *float64:
		_, most := o.limits()
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if *field = x; err != nil || !(x > 0 && x <= float64(most)) {
			return o.refuse(text, "above 0 and at most "+usage.Thousands(most))
		}
	case *time.Duration:
		return o.parseTime(field, text)
	default:
		return o.parseCount(text)
	}
	return nil
}

func (o *Option) parseChoice(text string) error {
	switch i := slices.Index(o.Choices, usage.Fold(text)); {
	case i < 0:
		return o.refuse(text, "one of "+strings.Join(o.Choices, ", "))
	case o.field.Kind() == reflect.Bool:
		o.field.SetBool(i > 0)
	default:
		o.field.SetString(o.Choices[i])
	}
	return nil
}

// parseTime takes a bare number for seconds.
func (o *Option) parseTime(field *time.Duration, text string) (err error) {
	withUnit := usage.Fold(text)
	if _, err := strconv.ParseFloat(withUnit, 64); err == nil {
		withUnit += "s"
	}
	if *field, err = time.ParseDuration(withUnit); err != nil || *field < time.Millisecond || *field > 24*time.Hour {
		return o.refuse(text, "a time from 1ms to 24h, such as 500ms, 30s or 2m")
	}
	return nil
}

func (o *Option) parseCount(text string) error {
	least, most := o.limits()
	n, ok := usage.Count(text)
	if !ok || n < least || n > most {
		hint := ""
		if advice := usage.Grouped(text); advice != "" {
			hint = " without separators (" + advice + ")"
		} else if most >= 1e6 {
			hint = ", such as 5000, 100k or 1e6"
		}
		return o.refuse(text, fmt.Sprintf("a whole number from %d to %s%s", least, usage.Thousands(most), hint))
	}
	if o.field.Kind() == reflect.Pointer {
		o.field.Set(reflect.New(o.field.Type().Elem()))
	}
	reflect.Indirect(o.field).SetInt(n)
	return nil
}

func (o *Option) limits() (least, most int64) {
	lo, hi, _ := strings.Cut(o.bounds, "..")
	least, _ = usage.Count(cmp.Or(lo, "1"))
	most, _ = usage.Count(cmp.Or(hi, "1e12"))
	return least, most
}

func (o *Option) refuse(text, wanted string) error {
	return usage.At(o.Name, text, usage.Errorf("%v must be %s, not %s", usage.Option(o.Name), wanted, usage.Quote(text)))
}

// Texts returns the option's value as Set takes it, and nothing for the zero value.
// A stored run hashes these texts, so their spelling must stay as it is.
func (o *Option) Texts() (texts []string) {
	if o.isZero() {
		return nil
	}
	switch value := reflect.Indirect(o.field).Interface().(type) {
	case []string:
		return slices.Clone(value)
	case interface{ Text(rule string) string }:
		for _, key := range o.field.MapKeys() {
			texts = append(texts, key.String()+"="+value.Text(key.String()))
		}
		slices.Sort(texts)
		return texts
	case bool:
		if o.Choices != nil {
			return []string{o.Choices[1]}
		}
	}
	return []string{fmt.Sprint(reflect.Indirect(o.field))}
}

func (o *Option) isZero() bool {
	return o.field.IsZero() || o.field.Kind() == reflect.Interface && o.field.Elem().IsZero()
}

// Split cuts a list at its commas. One that belongs to an item, such as a label or
// a path, is written twice.
func Split(list string) []string {
	const comma = "\x00" // no argument can hold this
	texts := strings.Split(strings.ReplaceAll(list, ",,", comma), ",")
	for i, text := range texts {
		texts[i] = strings.TrimSpace(strings.ReplaceAll(text, comma, ","))
	}
	return texts
}

// Join is the inverse of Split.
func Join(texts []string) string {
	escaped := make([]string, len(texts))
	for i, text := range texts {
		escaped[i] = strings.ReplaceAll(text, ",", ",,")
	}
	return strings.Join(escaped, ",")
}
