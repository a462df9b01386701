package usage

import "errors"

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

// Where returns what At noted, or nothing.
func Where(err error) (field, item string) {
	e, _ := errors.AsType[located](err)
	return e.field, e.item
}
