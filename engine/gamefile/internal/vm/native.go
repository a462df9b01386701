package vm

import "strings"

// A Native is a function of the language that is written in Go.
type Native struct {
	Name string
	// Params are as in Python: "seat, to?, *options, key?, **fields". A ? marks
	// one that may be left out, and is then Unset. A & before a name passes the
	// argument unevaluated, as a function with no parameters.
	Params string
	// Call gets the named parameters in their order, and then the rest: values for
	// *, or a name and a value in turn for **.
	Call func(m *Machine, args []Value) Value

	// CallOnly keeps it from being used as a value, for one whose calls the host must find.
	CallOnly bool
	// Declares is Record or Move if it returns one. Code that uses the name to which
	// the top level gives that result is then compiled for it.
	Declares Type

	signature signature
}

// A signature says how the arguments of a call find their parameters.
type signature struct {
	names      []string
	required   int
	positional int    // how many of names can be given by position
	lazy       string // the name with a &
	rest       bool   // *
	fields     bool   // **
}

func parseSignature(params string) (s signature) {
	for param := range strings.FieldsSeq(strings.ReplaceAll(params, ",", " ")) {
		name := strings.Trim(param, "*&?")
		switch {
		case strings.HasPrefix(param, "**"):
			s.fields = true
			continue
		case strings.HasPrefix(param, "*"):
			s.rest = true
			continue
		case strings.HasPrefix(param, "&"):
			s.lazy = name
		}
		if s.names = append(s.names, name); !s.rest {
			s.positional++
		}
		if !strings.HasSuffix(param, "?") {
			s.required++
		}
	}
	return s
}

func list(names []string) string { return strings.Join(names, ", ") }
