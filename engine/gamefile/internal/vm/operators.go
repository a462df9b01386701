package vm

import (
	"cmp"
	"slices"
	"strings"

	"go.starlark.net/syntax"

	"github.com/bluffsim/bluffsim/engine/internal/english"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Equal is ==. It refuses the comparisons that are never true and look as if
// they could be.
func (m *Machine) Equal(x, y Value) bool {
	if x.Type() > y.Type() {
		x, y = y, x
	}
	switch a, b := x.Type(), y.Type(); {
	case a == Int && b == Seat:
		m.Fail("a seat is never equal to a number. Write p == seat(1), or p.number == 1")
	case a == Zone && (b == Zone || b == List || b == Tuple):
		m.Fail("zones cannot be compared, but you can compare their cards, as in list(a) == list(b)")
	case a == Text && (b == Card || b == Move):
		m.Fail("%s is never equal to a text. Compare it with what card(...) or move(...) returned", m.Describe(y))
	}
	return m.equal(x, y, 0)
}

func (m *Machine) equal(x, y Value, depth int) bool {
	if x == y || x.Plain() || x.Type() != y.Type() {
		return x == y
	}
	m.checkDepth(depth)
	a, b := m.Cells(x), m.Cells(y)
	m.Spend(len(a))
	if x.Type() != Dict || len(a) != len(b) {
		return slices.EqualFunc(a, b, func(x, y Value) bool { return m.equal(x, y, depth+1) })
	}
	for i := 0; i < len(a); i += 2 {
		if at := m.find(y, a[i]); at < 0 || !m.equal(a[i+1], b[at], depth+1) {
			return false
		}
	}
	return true
}

// compare orders two values. Seats go by their number, and cards as they were declared.
func (m *Machine) compare(x, y Value, depth int) int {
	switch t := x.Type(); {
	case t != y.Type():
	case t == Int || t == Seat || t == Card || t == Atom && min(x, y) >= False:
		return cmp.Compare(x, y)
	case t == Text:
		return cmp.Compare(m.texts[x.N()], m.texts[y.N()])
	case t == List || t == Tuple:
		m.checkDepth(depth)
		m.Spend(len(m.Cells(x)))
		return slices.CompareFunc(m.Cells(x), m.Cells(y), func(x, y Value) int {
			if m.equal(x, y, depth+1) {
				return 0
			}
			return m.compare(x, y, depth+1)
		})
	}
	m.Fail("there is no telling which is larger, %s or %s", m.Describe(x), m.Describe(y))
	return 0
}

func (m *Machine) contains(all, item Value) bool {
	switch all.Type() {
	case Dict:
		return m.find(all, item) >= 0
	case Text:
		return strings.Contains(m.texts[all.N()], m.texts[m.Need(item, Text, "what is looked for in a text")])
	}
	return m.position(m.Items(all, "in"), item) >= 0
}

// position returns where item first is among items, or -1.
func (m *Machine) position(items []Value, item Value) int {
	for i, v := range items {
		if v == item || (v.Type() != item.Type() || !v.Plain()) && m.Equal(v, item) {
			return i
		}
	}
	return -1
}

// add is +. inPlace says that it is +=.
func (m *Machine) add(x, y Value, inPlace bool) Value {
	switch t := x.Type(); {
	case t == List && inPlace:
		return m.extend(x, y)
	case t == y.Type() && (t == List || t == Tuple):
		return m.extend(m.Of(t, m.Cells(x)...), y)
	case t == Text && y.Type() == Text:
		return m.Text(m.Show(x) + m.Show(y))
	case t == List || t == Tuple || t == Zone:
		m.Fail("%s cannot be added to %s. A list can be added to a list, so write [item] or list(zone)", m.Describe(y), m.Describe(x))
	case t == Text || y.Type() == Text:
		m.Fail(`a text can be added only to a text. Write "%%s %%d" %% (name, n), or in play say("{} wins {}.", p, n)`)
	}
	return m.Number(m.Count(x, "each side of +") + m.Count(y, "each side of +"))
}

func (m *Machine) extend(list, more Value) Value {
	m.change(list)
	for _, item := range m.Items(more, "extend") {
		m.Append(list, item)
	}
	return list
}

// arithmetic is *, // and %. Division rounds down, as in Python.
func (m *Machine) arithmetic(token uint8, x, y Value) Value {
	op := syntax.Token(token)
	switch {
	case op == syntax.STAR && !x.Plain():
		return m.repeat(x, y)
	case op == syntax.STAR && !y.Plain():
		return m.repeat(y, x)
	case op == syntax.PERCENT && x.Type() == Text:
		return m.format(m.Show(x), y)
	}
	a, b := m.Count(x, "each side of *, // or %"), m.Count(y, "each side of *, // or %")
	if op == syntax.STAR {
		return m.Number(a * b)
	}
	if b == 0 {
		m.Fail("this divides by zero")
	}
	rest := (a%b + b) % b
	if op == syntax.PERCENT {
		return Make(Int, rest)
	}
	return Make(Int, (a-rest)/b)
}

func (m *Machine) repeat(list, times Value) Value {
	if t := list.Type(); t != List && t != Tuple {
		m.Fail("%s cannot be multiplied", m.Describe(list))
	}
	items := m.Cells(list)
	n := len(items) * max(m.Need(times, Int, "what a list is multiplied by"), 0)
	repeated := m.New(list.Type(), n)
	for i := range n {
		m.Append(repeated, items[i%len(items)])
	}
	return repeated
}

// format fills in each %s and %d.
func (m *Machine) format(text string, args Value) Value {
	const gap = "\xff" // which no text holds
	values := []Value{args}
	if args.Type() == Tuple {
		values = m.Cells(args)
	}
	parts := strings.Split(strings.NewReplacer("%%", "%", "%d", gap, "%s", gap).Replace(text), gap)
	if len(parts) != len(values)+1 {
		m.Fail("the text has %s, %%s or %%d, for %s", english.Count(len(parts)-1, "gap"), english.Count(len(values), "value"))
	}
	filled := parts[0]
	for i, v := range values {
		filled += m.Show(v) + parts[i+1]
		m.checkLen(len(filled))
	}
	return m.Text(filled)
}

// place checks an index into n items, which counts from the end if it is negative.
func (m *Machine) place(index Value, n int) int {
	i := m.Need(index, Int, "the index of a list")
	if i < -n || i >= n {
		m.Fail("there is no item %d in a list of %d; they count from 0", i, n)
	}
	if i < 0 {
		return i + n
	}
	return i
}

func (m *Machine) index(x, i Value) Value {
	switch x.Type() {
	case Row:
		m.mistype(i, Seat, "what is in the square brackets")
	case Dict:
		at := m.find(x, i)
		if at < 0 {
			m.Fail("the dict has no entry for %s", m.Describe(i))
		}
		return m.Cells(x)[at]
	case Zone:
		if i.Type() == Seat {
			m.Fail("%s is one zone, so it takes no seat in square brackets", m.Show(x))
		}
	case List, Tuple:
	default:
		m.Fail("%s has no items, so it takes no square brackets", m.Describe(x))
	}
	items := m.Cells(m.listOf(x, "indexing"))
	return items[m.place(i, len(items))]
}

func (m *Machine) setIndex(x, i, v Value) {
	switch x.Type() {
	case Row:
		seat := m.Need(i, Seat, "what is in the square brackets")
		if x.N()&1 != 0 {
			m.Fail("a zone cannot be set. Move cards with draw, move_all or swap")
		}
		m.Acts("change a variable")
		if x == m.Score {
			m.Host.Scoring(seat, v)
		}
		m.regs[x.N()>>1+seat] = v
	case List:
		m.change(x)
		m.Cells(x)[m.place(i, m.Len(x))] = v
	case Dict:
		m.change(x)
		if at := m.find(x, i); at >= 0 {
			m.Cells(x)[at] = v
			return
		}
		m.checkKey(i, 0)
		m.Append(x, i)
		m.Append(x, v)
	default:
		m.Fail("the items of %s cannot be set", m.Describe(x))
	}
}

// checkKey refuses a key that could change.
func (m *Machine) checkKey(key Value, depth int) {
	if key.Plain() {
		return
	}
	if key.Type() != Tuple {
		m.Fail("%s cannot be the key of a dict; use a tuple", m.Describe(key))
	}
	m.checkDepth(depth)
	for _, item := range m.Items(key, "") {
		m.checkKey(item, depth+1)
	}
}

func (m *Machine) setField(x Value, name int, v Value) {
	if x.Type() != Record {
		m.Fail("%s of %s cannot be set. What changes in play belongs in shared(...) or per_seat(...)", m.texts[name], m.Describe(x))
	}
	m.Acts("change a variable")
	m.attribute(x, name) // it must be there
	m.regs[m.fields[x.N()][name]] = v
}

// attribute returns x.name for a record, a card or a seat, and fails for all else.
func (m *Machine) attribute(x Value, name int) Value {
	if x.Type() == Record && m.fields[x.N()][name] != 0 {
		return m.regs[m.fields[x.N()][name]]
	}
	if x.Type() == Card && m.cards[x.N()][name] != Unset {
		return m.cards[x.N()][name]
	}
	if x.Type() == Seat && m.texts[name] == "number" {
		return Make(Int, x.N()+1)
	}
	var known []string
	for i, text := range m.literals {
		if x.Type() == Card && m.cards[x.N()][i] != Unset || x.Type() == Record && m.fields[x.N()][i] != 0 {
			known = append(known, text)
		}
	}
	hint := map[Type]string{
		Card: ". Give it one in card(...)", Record: ". Declare it in shared(...)",
		Seat: ". What a seat has is written the other way round, as in coins[p]",
	}[x.Type()]
	if near := usage.Nearest(m.texts[name], known); near != "" {
		hint = "; did you mean " + near + "?"
	}
	m.Fail("%s has no %s%s", m.Describe(x), m.texts[name], hint)
	return Unset
}

func (m *Machine) unpack(v Value, n int) Value {
	list := m.listOf(v, "setting several names at once")
	if m.Len(list) != n {
		m.Fail("%s are set from %s", english.Count(n, "name"), english.Count(m.Len(list), "value"))
	}
	if list.Type() == Tuple {
		return list
	}
	return m.Of(Tuple, m.Cells(list)...) // which setting the names cannot change
}
