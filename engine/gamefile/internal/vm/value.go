// Package vm compiles the Starlark of a game file, and runs it on a machine that
// can stop in the middle of a function and be copied there.
//
// Functions cannot call themselves, so each has fixed registers and there is no
// stack. A machine's whole state is its registers, its heap and its place in the
// code, all of them integers. Numbers are whole, and every value and every run has
// a limit, so that a file cannot take the program's memory or time.
//
// The package knows what seats, cards, zones and moves are called, and leaves what
// they do to the [Native] functions that it is given. Whatever meets a mistake in the
// file panics with an *engine.Mistake.
package vm

import (
	"fmt"
	"strconv"
	"strings"
)

// Limits on a running file.
const (
	MaxInt   = 100_000_000 // and its negative
	MaxItems = 10_000      // in a list, or bytes in a text
	MaxSteps = 1_000_000   // between two moves
	maxHeap  = 1 << 20     // values
	maxDepth = 100         // of nested code or lists
)

// A Value has its [Type] in the low four bits, and a number or index above them.
type Value int32

// A Type says what sort of thing a value is.
type Type uint8

// The types. Those from List on live on the heap.
const (
	Atom Type = iota // Unset, None, False or True
	Int
	Text
	Func
	Seat
	Row    // a value for each seat, as in score[p]
	Record // variables with names, as in bet.size
	Card
	Zone
	Move
	Unknown // a card that somebody cannot see
	List
	Tuple
	Dict    // keys and values in turn
	Closure // a Func, the values that it keeps, and its defaults
	Offer   // a Move, then its arguments
)

// The atoms. Unset fills a variable with no value yet, and an argument left out.
const (
	Unset Value = iota << typeBits
	None
	False
	True
)

const typeBits = 4

// Make returns the value of a type with a number or index.
func Make(t Type, n int) Value { return Value(n<<typeBits) | Value(t) }

// Bool returns True or False.
func Bool(b bool) Value {
	if b {
		return True
	}
	return False
}

// Type returns the value's type.
func (v Value) Type() Type { return Type(v & (1<<typeBits - 1)) }

// N returns the value's number or index.
func (v Value) N() int { return int(v >> typeBits) }

// Given reports whether an optional argument has a value other than None.
func (v Value) Given() bool { return v != Unset && v != None }

// Plain reports whether the value is whole in itself, with nothing on the heap.
func (v Value) Plain() bool { return v.Type() < List }

var typeNames = [...]string{
	Atom: "None", Int: "a number", Text: "a text", Func: "a function", Seat: "a seat", Row: "a value for each seat",
	Record: "a set of shared variables", Card: "a card", Zone: "a zone", Move: "a move", Unknown: "an unseen card",
	List: "a list", Tuple: "a tuple", Dict: "a dict", Closure: "a function", Offer: "a move with its options",
}

func (t Type) String() string { return typeNames[t] }

// Show writes a value as a person would read it.
func (m *Machine) Show(v Value) string {
	var text strings.Builder
	m.show(&text, v, 0)
	return text.String()
}

func (m *Machine) show(w *strings.Builder, v Value, depth int) {
	switch t := v.Type(); t {
	case Atom:
		w.WriteString([]string{"nothing", "None", "False", "True"}[v.N()])
	case Int:
		w.WriteString(strconv.Itoa(v.N()))
	case Text:
		if depth == 0 {
			w.WriteString(m.texts[v.N()])
		} else {
			w.WriteString(strconv.Quote(m.texts[v.N()]))
		}
	case Seat:
		fmt.Fprint(w, "seat ", v.N()+1)
	case Card, Zone, Move:
		w.WriteString(m.Host.Name(v))
	case List, Tuple, Dict:
		brackets := map[Type]string{List: "[]", Tuple: "()", Dict: "{}"}[t]
		w.WriteByte(brackets[0])
		for i, item := range m.Cells(v) {
			if w.Len() > MaxItems || depth > maxDepth {
				break
			}
			if t == Dict && i%2 == 1 {
				w.WriteString(": ")
			} else if i > 0 {
				w.WriteString(", ")
			}
			m.show(w, item, depth+1)
		}
		w.WriteByte(brackets[1])
	default:
		w.WriteString(t.String())
	}
}

// Describe names a value in an error, such as "the number 3".
func (m *Machine) Describe(v Value) string {
	switch t := v.Type(); t {
	case Atom, Seat:
		return m.Show(v)
	case Text:
		return fmt.Sprintf("the text %.40q", m.Show(v))
	case Int, Card, Zone, Move:
		return "the " + strings.TrimPrefix(t.String(), "a ") + " " + m.Show(v)
	default:
		return t.String()
	}
}

// Need returns the number or index of v, which must be of type t. what names v
// in the error.
func (m *Machine) Need(v Value, t Type, what string) int {
	if v.Type() != t {
		m.mistype(v, t, what)
	}
	return v.N()
}

func (m *Machine) mistype(v Value, t Type, what string) {
	hint := ""
	switch {
	case t == Seat && v.Type() == Int:
		hint = ". Seats are no numbers: the first is seat(1)"
	case t == Int && v.Type() == Seat:
		hint = ". A seat's number is p.number, and the next seat is left(p)"
	case v.Type() == Row:
		hint = ". Say whose, as in hand[p] or score[p]"
	}
	m.Fail("%s must be %v, not %s%s", what, t, m.Describe(v), hint)
}

func fits(n int) bool { return uint(n+MaxInt) <= 2*MaxInt }

// Number returns n as a value.
func (m *Machine) Number(n int) Value {
	if !fits(n) {
		m.Fail("a number grew to %d, and the limit is 100,000,000 either way", n)
	}
	return Make(Int, n)
}

// Truth reports whether v counts as true. Every seat and card does.
func (m *Machine) Truth(v Value) bool {
	switch v.Type() {
	case Atom:
		return v == True
	case Int:
		return v.N() != 0
	case Text, List, Tuple, Dict, Zone:
		return m.Len(v) > 0
	}
	return true
}
