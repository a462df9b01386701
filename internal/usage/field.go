package usage

import "errors"

// A located error knows which part of the input caused it.
type located struct {
	error
	field, item string
}

func (e located) Unwrap() error { return e.error }

// At notes which option caused bad input, and which item, if the option is a list
// or a map. It replaces an earlier note, and returns any other error, or nil, as it is.
func At(field, item string, err error) error {
	if !Is(err) {
		return err
	}
	return located{err, field, item}
}

// A cited error begins with the option and the item that it is about.
type cited struct{ located }

func (e cited) Error() string { return e.say(Voice{}) }
func (e cited) Unwrap() error { return e.located }

func (e cited) say(v Voice) string {
	if v.Marks {
		return v.words(e.error)
	}
	return v.Name(e.field) + " " + Quote(e.item) + ": " + v.words(e.error)
}

// About is At for an error that does not itself say what it is about.
func About(field, item string, err error) error {
	if !Is(err) {
		return err
	}
	return cited{located{err, field, item}}
}

// Where returns what At noted. Without a note, a complaint that starts with an
// option is about that option.
func Where(err error) (field, item string) {
	if e, ok := errors.AsType[located](err); ok {
		return e.field, e.item
	}
	if e, ok := errors.AsType[*phrase](err); ok {
		return e.subject(), ""
	}
	return "", ""
}
