package vm

// An object on the heap starts with a header: how many values it has, how many
// it has room for, and where they are.
const (
	lenAt = iota
	roomAt
	cellsAt
	headerSize
)

// Cells returns the values of an object. Writing to them is safe only until the
// next allocation.
func (m *Machine) Cells(v Value) []Value {
	h := m.heap[v.N():][:headerSize]
	return m.heap[h[cellsAt]:][:h[lenAt]:h[lenAt]]
}

// reserve returns the address of n new cells.
func (m *Machine) reserve(n int) int {
	at := len(m.heap)
	if m.heap = append(m.heap, make([]Value, n)...); at+n > maxHeap {
		m.Fail("the file's lists hold over a million items between them, which is the limit")
	}
	return at
}

// New returns an empty object of a type from List on, with room for n values.
func (m *Machine) New(t Type, n int) Value {
	v, _ := m.Sized(t, n)
	m.heap[v.N()+lenAt] = 0
	return v
}

// Sized returns a new object of n values, and its cells for the caller to fill.
func (m *Machine) Sized(t Type, n int) (Value, []Value) {
	at := len(m.heap)
	if end := at + headerSize + n; n <= 8 && at+headerSize+8 <= min(cap(m.heap), maxHeap) { // as most are
		*(*[8]Value)(m.heap[at+headerSize : at+headerSize+8]) = [8]Value{}
		m.heap = m.heap[:end]
	} else {
		m.checkLen(n)
		m.reserve(headerSize + n)
	}
	object := m.heap[at:]
	object[lenAt], object[roomAt], object[cellsAt] = Value(n), Value(n), Value(at+headerSize)
	return Make(t, at), object[headerSize:]
}

// Of returns a new object with these values.
func (m *Machine) Of(t Type, values ...Value) Value {
	v, cells := m.Sized(t, len(values))
	for i, value := range values { //nolint:staticcheck // mostly too few for copy to pay
		cells[i] = value
	}
	return v
}

// Append adds a value to an object that the caller may change.
func (m *Machine) Append(v, item Value) {
	at := v.N()
	n := m.heap[at+lenAt]
	if n == m.heap[at+roomAt] {
		m.checkLen(int(n) + 1)
		room := min(2*int(n)+4, MaxItems)
		moved := m.reserve(room)
		copy(m.heap[moved:], m.Cells(v))
		m.heap[at+roomAt], m.heap[at+cellsAt] = Value(room), Value(moved)
	}
	m.heap[m.heap[at+cellsAt]+n] = item
	m.heap[at+lenAt]++
}

// checkLen refuses a list that is too long, and charges for one that is not.
func (m *Machine) checkLen(n int) {
	if n > MaxItems {
		m.Fail("a list or text would have %d items, and the limit is 10,000", n)
	}
	m.Spend(n)
}

// remove takes n values out of an object, from i on.
func (m *Machine) remove(v Value, i, n int) {
	cells := m.Cells(v)
	m.Spend(len(cells))
	copy(cells[i:], cells[i+n:])
	m.heap[v.N()+lenAt] -= Value(n)
}

// change refuses to change an object that is frozen.
func (m *Machine) change(v Value) {
	switch {
	case v.N() < m.constants:
		m.Fail("this list or dict was made outside a function, so play cannot change it. Copy it with list(...), or keep it in shared(...)")
	case v.N() < m.frozen:
		m.Acts("change a list")
	}
}

// Items returns what a loop over v would give. They must not be changed.
func (m *Machine) Items(v Value, what string) []Value {
	if t := v.Type(); t == List || t == Tuple {
		items := m.Cells(v)
		m.Spend(len(items))
		return items
	}
	return m.Cells(m.listOf(v, what))
}

// listOf returns a list or tuple with the items of v, which may be v itself.
func (m *Machine) listOf(v Value, what string) Value {
	switch v.Type() {
	case List, Tuple:
		return v
	case Dict:
		return m.half(v, 0)
	case Zone:
		return m.Of(List, m.Host.Contents(v)...)
	case Row:
		m.Fail("%s needs a list, not a value for each seat. Make one, as in [score[p] for p in seats()]", what)
	case Func:
		m.Fail("%s needs a list, not a function. Call it, as in seats()", what)
	}
	m.Fail("%s needs a list, not %s", what, m.Describe(v))
	return Unset
}

// half returns the keys of a dict for 0, and its values for 1.
func (m *Machine) half(dict Value, first int) Value {
	cells := m.Cells(dict)
	list := m.New(List, len(cells)/2)
	for i := first; i < len(cells); i += 2 {
		m.Append(list, cells[i])
	}
	return list
}

// find returns the place of a key's value among a dict's cells, or -1.
func (m *Machine) find(dict, key Value) int {
	cells := m.Cells(dict)
	m.Spend(len(cells) / 2)
	for i := 0; i < len(cells); i += 2 {
		if m.equal(cells[i], key, 0) {
			return i + 1
		}
	}
	return -1
}

// Len counts the items of v.
func (m *Machine) Len(v Value) int {
	switch v.Type() {
	case Zone:
		if m.sealed {
			return len(m.Zones[v.N()>>1])
		}
	case List, Tuple:
		return int(m.heap[v.N()+lenAt])
	case Dict:
		return int(m.heap[v.N()+lenAt]) / 2
	case Text:
		return len(m.texts[v.N()])
	}
	return len(m.Items(v, "len"))
}

// slack is how many values the heap may always grow by before it is collected.
const slack = 512

// collect drops the objects that no register leads to, by Cheney's method. It
// runs between moves, when Go code holds none.
func (m *Machine) collect() {
	const moved = -1
	base, live := m.constants, m.spare[:0]
	keep := func(v Value) Value {
		if v.Plain() || v.N() < base {
			return v
		}
		h := m.heap[v.N():][:headerSize]
		if h[roomAt] != moved {
			at := base + len(live)
			live = append(append(live, h[lenAt], h[lenAt], Value(at+headerSize)), m.Cells(v)...)
			h[roomAt], h[cellsAt] = moved, Value(at)
		}
		return Make(v.Type(), int(h[cellsAt]))
	}
	for i, v := range m.regs {
		if !v.Plain() {
			m.regs[i] = keep(v)
		}
	}
	for at := 0; at < len(live); at += headerSize + int(live[at+lenAt]) {
		for i := range int(live[at+lenAt]) {
			kept := keep(live[at+headerSize+i])
			live[at+headerSize+i] = kept
		}
	}
	m.heap, m.spare = append(m.heap[:base], live...), live[:0]
	m.collectAt = len(m.heap) + len(live) + slack
}

// thaw returns a deep copy of a value that play may change.
func (m *Machine) thaw(v Value, depth int) Value {
	if t := v.Type(); t != List && t != Dict {
		return v
	}
	m.checkDepth(depth)
	thawed := m.New(v.Type(), len(m.Cells(v)))
	for _, item := range m.Cells(v) {
		m.Append(thawed, m.thaw(item, depth+1))
	}
	return thawed
}

func (m *Machine) checkDepth(depth int) {
	if depth > maxDepth {
		m.Fail("lists are nested over %d deep, which is the limit", maxDepth)
	}
}
