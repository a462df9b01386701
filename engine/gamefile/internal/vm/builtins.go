package vm

import (
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// builtins are the functions that the language has from Starlark. A name that
// starts with a dot is a method, whose first argument is what it is called on.
// One with a space is the compiler's own.
var builtins = []Native{
	{Name: "len", Params: "list", Call: func(m *Machine, a []Value) Value { return Make(Int, m.Len(a[0])) }},
	{Name: "range", Params: "start, stop?, step?", Call: rangeOf},
	{Name: "min", Params: "*values, key?, default?", Call: func(m *Machine, a []Value) Value { return m.extreme("min", -1, a) }},
	{Name: "max", Params: "*values, key?, default?", Call: func(m *Machine, a []Value) Value { return m.extreme("max", 1, a) }},
	{Name: "sum", Params: "list", Call: sum},
	{Name: "sorted", Params: "list, key?, reverse?", Call: sorted},
	{Name: "reversed", Params: "list", Call: func(m *Machine, a []Value) Value {
		list := m.Of(List, m.Items(a[0], "reversed")...)
		slices.Reverse(m.Cells(list))
		return list
	}},
	{Name: "any", Params: "list", Call: func(m *Machine, a []Value) Value {
		return Bool(slices.ContainsFunc(m.Items(a[0], "any"), m.Truth))
	}},
	{Name: "all", Params: "list", Call: func(m *Machine, a []Value) Value {
		return Bool(!slices.ContainsFunc(m.Items(a[0], "all"), func(v Value) bool { return !m.Truth(v) }))
	}},
	{Name: "abs", Params: "number", Call: func(m *Machine, a []Value) Value {
		n := m.Need(a[0], Int, "the argument of abs")
		return Make(Int, max(n, -n))
	}},
	{Name: "int", Params: "value", Call: func(m *Machine, a []Value) Value { return Make(Int, m.Count(a[0], "the argument of int")) }},
	{Name: "bool", Params: "value", Call: func(m *Machine, a []Value) Value { return Bool(m.Truth(a[0])) }},
	{Name: "str", Params: "value", Call: func(m *Machine, a []Value) Value { return m.Text(m.Show(a[0])) }},
	{Name: "list", Params: "items", Call: func(m *Machine, a []Value) Value { return m.Of(List, m.Items(a[0], "list")...) }},
	{Name: "tuple", Params: "items", Call: func(m *Machine, a []Value) Value { return m.Of(Tuple, m.Items(a[0], "tuple")...) }},
	{Name: "enumerate", Params: "list, start?", Call: enumerate},
	{Name: "zip", Params: "first, second", Call: func(m *Machine, a []Value) Value { return m.zip(a[0], a[1]) }},
	{Name: "fail", Params: "text", Call: func(m *Machine, a []Value) Value {
		panic(&engine.Mistake{File: m.File, Line: m.Line(), Text: m.Show(a[0]), Meant: true})
	}},

	{Name: ".append", Params: "list, item", Call: func(m *Machine, a []Value) Value {
		m.Append(m.changing(a[0], List, "append"), a[1])
		return None
	}},
	{Name: ".extend", Params: "list, items", Call: func(m *Machine, a []Value) Value {
		m.extend(m.changing(a[0], List, "extend"), a[1])
		return None
	}},
	{Name: ".insert", Params: "list, index, item", Call: insert},
	{Name: ".remove", Params: "list, item", Call: func(m *Machine, a []Value) Value {
		m.remove(m.changing(a[0], List, "remove"), m.indexOf(a[0], a[1]), 1)
		return None
	}},
	{Name: ".pop", Params: "list, index?, default?", Call: pop},
	{Name: ".index", Params: "list, item", Call: func(m *Machine, a []Value) Value { return Make(Int, m.indexOf(a[0], a[1])) }},
	{Name: ".count", Params: "list, item", Call: func(m *Machine, a []Value) Value { return Make(Int, m.Occurrences(a[0], a[1])) }},
	{Name: ".get", Params: "dict, key, default?", Call: get},
	{Name: ".keys", Params: "dict", Call: func(m *Machine, a []Value) Value { return m.half(m.dict(a[0]), 0) }},
	{Name: ".values", Params: "dict", Call: func(m *Machine, a []Value) Value { return m.half(m.dict(a[0]), 1) }},
	{Name: ".items", Params: "dict", Call: func(m *Machine, a []Value) Value { return m.zip(m.dict(a[0]), m.half(a[0], 1)) }},

	{Name: "a slice", Params: "list, start, stop, step", Call: slice},
}

// Count returns a number, or 1 for True and 0 for False.
func (m *Machine) Count(v Value, what string) int {
	if v == True || v == False {
		return v.N() - False.N()
	}
	return m.Need(v, Int, what)
}

// Option returns an optional number.
func (m *Machine) Option(v Value, otherwise int, what string) int {
	if !v.Given() {
		return otherwise
	}
	return m.Need(v, Int, what)
}

// Occurrences counts how often item is in a list or zone.
func (m *Machine) Occurrences(all, item Value) (n int) {
	for _, v := range m.Items(all, "count") {
		if v == item || (v.Type() != item.Type() || !v.Plain()) && m.Equal(v, item) {
			n++
		}
	}
	return n
}

// stepsOf counts the numbers from start towards stop.
func (m *Machine) stepsOf(start, stop, step int) int {
	if step == 1 { // a division takes as long as all the rest
		return max(stop-start, 0)
	}
	if step == 0 {
		m.Fail("a step cannot be 0")
	}
	if step < 0 {
		start, stop, step = -start, -stop, -step
	}
	return max(stop-start+step-1, 0) / step
}

func rangeOf(m *Machine, a []Value) Value {
	start, stop := 0, m.Need(a[0], Int, "each argument of range")
	if a[1] != Unset {
		start, stop = stop, m.Need(a[1], Int, "each argument of range")
	}
	step := m.Option(a[2], 1, "each argument of range")
	list, cells := m.Sized(List, m.stepsOf(start, stop, step))
	for i := range cells {
		cells[i] = Make(Int, start+i*step)
	}
	return list
}

func slice(m *Machine, a []Value) Value {
	list := m.listOf(a[0], "a slice")
	n, step := m.Len(list), m.Option(a[3], 1, "the step of a slice")
	low, high := 0, n
	if step < 0 {
		low, high = -1, n-1
	}
	end := func(v Value, otherwise int) int {
		if !v.Given() {
			return otherwise
		}
		i := m.Need(v, Int, "each end of a slice")
		if i < 0 {
			i += n
		}
		return min(max(i, low), high)
	}
	start, stop := end(a[1], low), end(a[2], high)
	if step < 0 {
		start, stop = end(a[1], high), end(a[2], low)
	}
	count := m.stepsOf(start, stop, step)
	part := m.New(list.Type(), count)
	for i := range count {
		m.Append(part, m.Cells(list)[start+i*step])
	}
	return part
}

func (m *Machine) keyOf(key, item Value) Value {
	if !key.Given() {
		return item
	}
	return m.Ask("key=", key, item, Unset)
}

// extreme returns the first of the largest values, or for sign -1 the smallest.
func (m *Machine) extreme(name string, sign int, a []Value) Value {
	key, best, items := a[0], a[1], a[2:]
	if len(items) == 1 {
		items = m.Items(items[0], name)
	}
	if len(items) == 0 && best == Unset {
		m.Fail("%s of an empty list has no answer. Give one, as in %[1]s(values, default = 0)", name)
	}
	var bestKey Value
	for i, item := range items {
		if k := m.keyOf(key, item); i == 0 || sign*m.compare(k, bestKey, 0) > 0 {
			best, bestKey = item, k
		}
	}
	return best
}

func sum(m *Machine, a []Value) Value {
	total := 0
	for _, v := range m.Items(a[0], "sum") {
		total += m.Count(v, "each item of a sum")
	}
	return m.Number(total)
}

func sorted(m *Machine, a []Value) Value {
	items := m.Items(a[0], "sorted")
	keys, order := m.New(List, len(items)), m.New(List, len(items))
	for i, item := range items {
		m.Append(keys, m.keyOf(a[1], item))
		m.Append(order, Make(Int, i))
	}
	sign := 1
	if m.Truth(a[2]) {
		sign = -1
	}
	cells := m.Cells(order)
	slices.SortStableFunc(cells, func(i, j Value) int {
		m.Spend(1)
		return sign * m.compare(m.Cells(keys)[i.N()], m.Cells(keys)[j.N()], 0)
	})
	for i, at := range cells {
		cells[i] = items[at.N()]
	}
	return order
}

func enumerate(m *Machine, a []Value) Value {
	start, items := m.Option(a[1], 0, "start"), m.Items(a[0], "enumerate")
	pairs := m.New(List, len(items))
	for i, item := range items {
		m.Append(pairs, m.Of(Tuple, m.Number(start+i), item))
	}
	return pairs
}

func (m *Machine) zip(first, second Value) Value {
	a, b := m.Items(first, "zip"), m.Items(second, "zip")
	pairs := m.New(List, min(len(a), len(b)))
	for i := range min(len(a), len(b)) {
		m.Append(pairs, m.Of(Tuple, a[i], b[i]))
	}
	return pairs
}

// changing returns v, which a method is about to change.
func (m *Machine) changing(v Value, t Type, method string) Value {
	if v.Type() == Zone {
		m.Fail("a zone has no %s. Move cards with add, draw, move_all, or a move with to=", method)
	}
	if v.Type() != t {
		m.Fail("%s works on %v, not on %s", method, t, m.Describe(v))
	}
	m.change(v)
	return v
}

func (m *Machine) dict(v Value) Value {
	m.Need(v, Dict, "what get, keys, values or items is called on")
	return v
}

func (m *Machine) indexOf(list, item Value) int {
	i := m.position(m.Items(list, "index"), item)
	if i < 0 {
		m.Fail("%s is not in the list", m.Describe(item))
	}
	return i
}

func insert(m *Machine, a []Value) Value {
	n, i := m.Len(m.changing(a[0], List, "insert")), m.Need(a[1], Int, "the index of a list")
	if i < 0 {
		i += n
	}
	i = min(max(i, 0), n)
	m.Append(a[0], a[2])
	cells := m.Items(a[0], "")
	copy(cells[i+1:], cells[i:])
	cells[i] = a[2]
	return None
}

func pop(m *Machine, a []Value) Value {
	if a[0].Type() == Dict {
		if a[2] != Unset && m.find(a[0], a[1]) < 0 {
			return a[2]
		}
		v := m.index(m.changing(a[0], Dict, "pop"), a[1])
		m.remove(a[0], m.find(a[0], a[1])-1, 2)
		return v
	}
	cells := m.Cells(m.changing(a[0], List, "pop"))
	i := m.place(Make(Int, m.Option(a[1], -1, "the index of a list")), len(cells))
	v := cells[i]
	m.remove(a[0], i, 1)
	return v
}

func get(m *Machine, a []Value) Value {
	if at := m.find(m.dict(a[0]), a[1]); at >= 0 {
		return m.Cells(a[0])[at]
	}
	if a[2] == Unset {
		return None
	}
	return a[2]
}
