package usage

import (
	"errors"
	"regexp"
)

// A located error knows which part of the input caused it.
type located struct {
	error
	field, item string
}

func (e located) Unwrap() error { return e.error }

// At notes which field of a Config caused bad input, by the name of its flag,
// and which item, if the field is a list or a map. It replaces an earlier note,
// and returns any other error, or nil, as it is.
func At(field, item string, err error) error {
	if !Is(err) {
		return err
	}
	return located{err, field, item}
}

var leadingFlag = regexp.MustCompile(`^--([a-z][a-z-]*)`)

// Where returns what At noted. Without a note, a complaint that starts with a
// flag is about that flag.
func Where(err error) (field, item string) {
	if e, ok := errors.AsType[located](err); ok {
		return e.field, e.item
	}
	if match := leadingFlag.FindStringSubmatch(err.Error()); match != nil {
		return match[1], ""
	}
	return "", ""
}
