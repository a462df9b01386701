package vm

// An instruction mostly puts into register a what comes of registers b and c.
type instruction struct {
	op      opcode
	n       uint8 // arguments, or a sign
	a, b, c int32
}

type opcode uint8

const (
	opEnd        opcode = iota
	opCopy              // a = b
	opCheck             // fail if a is Unset; b is its name
	opJump              // to c
	opLoop              // back to c
	opIf                // to c if the truth of a is n
	opIfEqual           // to c if whether a == b is n
	opIfLess            // to c if whether a < b is n
	opIfIn              // to c if whether a is in b is n
	opAdd               // a = b + c
	opSubtract          // a = b - c
	opArithmetic        // a = b n c, where n is a syntax.Token
	opIndex             // a = b[c]
	opSetIndex          // a[b] = c
	opField             // a = b.c, where c is the index of a name
	opSetField          // a.b = c
	opNew               // a = an empty object of type n, with room for b
	opAppend            // append b to a
	opUnpack            // a = the items of b, of which there must be c
	opItem              // a = item c of b
	opIterate           // a, a+1, a+2 = the items of b, their count and 0
	opNext              // a = the next item of the loop in b, or else jump to c
	opCall              // a = function b, with n arguments from Program.arguments[c]
	opNative            // the same for a native function
	opCallValue         // the same for whatever register b holds
	opVisit             // note that statement a of Program.Statements is reached
	opReturn            // a, from function b
)

// run carries out instructions until one stops the machine or returns to Go.
func (m *Machine) run() Value {
	code, r, pc := m.code, m.regs, m.pc
	for {
		in := &code[pc]
		pc++
		m.pc = pc
		switch in.op {
		case opEnd:
			return Unset
		case opCopy:
			r[in.a] = r[in.b]
		case opCheck:
			if r[in.a] == Unset {
				m.unset(m.texts[in.b])
			}
		case opJump:
			pc = in.c
		case opLoop:
			m.Spend(int(pc - in.c))
			pc = in.c
		case opIf:
			if v := r[in.a]; (v == True || v != False && m.Truth(v)) == (in.n != 0) {
				pc = in.c
			}
		case opIfEqual:
			x, y := r[in.a], r[in.b]
			if (x == y || (x.Type() != y.Type() || !x.Plain()) && m.Equal(x, y)) == (in.n != 0) {
				pc = in.c
			}
		case opIfLess:
			x, y := r[in.a], r[in.b]
			less := x < y
			if !bothInts(x, y) {
				less = m.compare(x, y, 0) < 0
			}
			if less == (in.n != 0) {
				pc = in.c
			}
		case opIfIn:
			if m.contains(r[in.b], r[in.a]) == (in.n != 0) {
				pc = in.c
			}
		case opAdd:
			if x, y := r[in.b], r[in.c]; bothInts(x, y) {
				r[in.a] = m.Number(x.N() + y.N())
			} else {
				r[in.a] = m.add(x, y, in.n != 0)
			}
		case opSubtract:
			r[in.a] = m.Number(m.Need(r[in.b], Int, "each side of -") - m.Need(r[in.c], Int, "each side of -"))
		case opArithmetic:
			r[in.a] = m.arithmetic(in.n, r[in.b], r[in.c])
		case opIndex:
			if x, i := r[in.b], r[in.c]; x.Type() == Row && i.Type() == Seat {
				r[in.a] = r[int(m.rows[x.N()].first)+i.N()]
			} else {
				r[in.a] = m.index(x, i)
			}
		case opSetIndex:
			m.setIndex(r[in.a], r[in.b], r[in.c])
		case opField:
			if x := r[in.b]; x.Type() == Record && m.fields[x.N()][in.c] != 0 {
				r[in.a] = r[m.fields[x.N()][in.c]]
			} else {
				r[in.a] = m.attribute(x, int(in.c))
			}
		case opSetField:
			r[m.field(r[in.a], int(in.b))] = r[in.c]
		case opNew:
			r[in.a] = m.New(Type(in.n), int(in.b))
		case opAppend:
			m.Append(r[in.a], r[in.b])
		case opUnpack:
			r[in.a] = m.unpack(r[in.b], int(in.c))
		case opItem:
			r[in.a] = m.Cells(r[in.b])[in.c]
		case opIterate:
			list := m.listOf(r[in.b], "for")
			r[in.a], r[in.a+1], r[in.a+2] = list, Make(Int, len(m.Cells(list))), Make(Int, 0)
		case opNext:
			items, i := m.Cells(r[in.b]), r[in.b+2].N()
			if len(items) != r[in.b+1].N() {
				m.Fail("this list changed during the loop over it. Loop over a copy: for x in list(...)")
			}
			if i == len(items) {
				pc = in.c
				break
			}
			r[in.a], r[in.b+2] = items[i], Make(Int, i+1)
		case opCall:
			fn := m.funcs[in.b]
			m.begin(fn, pc)
			for i, from := range m.arguments[in.c:][:in.n] {
				r[fn.frame[i+1]] = r[from]
			}
			pc = fn.entry
		case opNative, opCallValue:
			below := len(m.args)
			for _, from := range m.arguments[in.c:][:in.n] {
				m.args = append(m.args, r[from])
			}
			result, args := Unset, m.args[below:]
			if in.op == opNative {
				result = m.natives[in.b].Call(m, args)
			} else if result = m.callValue(r[in.b], args); result == Unset {
				pc = m.enter(r[in.b], args, 1)
			}
			m.args, r = m.args[:below], m.regs // a declaration adds registers
			if m.stopping {
				return Unset
			}
			if result != Unset {
				r[in.a] = result
			}
		case opVisit:
			m.Statements[in.a].Reached = true
		case opReturn:
			result, frame := r[in.a], m.funcs[in.b].frame
			pc = int32(r[frame[0]].N())
			for _, register := range frame { // so that no secret stays behind
				r[register] = Unset
			}
			if pc < 0 {
				return result
			}
			r[code[pc-1].a] = result
		}
	}
}

func bothInts(x, y Value) bool { return x.Type() == Int && y.Type() == Int }

func (m *Machine) unset(name string) {
	if _, global := m.globals[name]; global && m.Global(name) != Unset {
		m.Fail("%s has no value here. A function that sets %[1]s gets a new one of its own; to keep a value that all functions change, use shared(...) or per_seat(...)", name)
	}
	m.Fail("%s has no value yet. Set it before this line", name)
}

// begin notes where a function is to return to: into Go code if back is negative.
func (m *Machine) begin(fn *function, back int32) {
	if m.regs[fn.frame[0]] != Unset {
		m.Fail("%s is called again before it has finished. A function cannot call itself; use a loop", fn.name)
	}
	m.Spend(int(fn.end - fn.entry))
	m.regs[fn.frame[0]] = Make(Int, int(back))
}

// enter begins a function value with arguments by position, and returns its
// first instruction. It will return to Go code if sign is -1.
func (m *Machine) enter(v Value, args []Value, sign int32) int32 {
	var kept []Value
	if v.Type() == Closure {
		v, kept = m.Cells(v)[0], m.Cells(v)[1:]
	}
	if v.Type() != Func {
		m.Fail("%s is no function, so it cannot be called. Has a variable the name of a function?", m.Describe(v))
	}
	fn := m.funcs[v.N()]
	if len(args) > len(fn.params) || len(args) < len(fn.params)-len(fn.defaults) {
		m.Fail("%s(%s) is called with %s", fn.name, list(fn.params), plural(len(args), "argument"))
	}
	m.begin(fn, sign*m.pc)
	for i := range fn.params {
		if i < len(args) {
			m.regs[fn.frame[i+1]] = args[i]
		} else {
			m.regs[fn.frame[i+1]] = m.regs[fn.defaultOf(i)]
		}
	}
	for i, register := range fn.kept {
		m.regs[register] = kept[i]
	}
	return fn.entry
}

// nativeOf returns nil for any value but a native function.
func (m *Machine) nativeOf(v Value) *Native {
	if v.Type() == Func && v.N() < 0 {
		return m.natives[-1-v.N()]
	}
	return nil
}

// callValue calls a native function or a move, and returns Unset for any other value.
func (m *Machine) callValue(v Value, args []Value) Value {
	if v.Type() == Move {
		if len(args) != 1 {
			m.Fail("a move takes its options as one list or zone, as in BET([1, 2]). One with no options is written without brackets")
		}
		return m.Of(Offer, v, args[0], Unset, Unset)
	}
	if native := m.nativeOf(v); native != nil {
		return m.callNative(native, args)
	}
	return Unset
}

// callNative calls a native function with arguments by position.
func (m *Machine) callNative(native *Native, args []Value) Value {
	s := &native.signature
	if len(args) < s.required || len(args) > s.positional && !s.rest {
		m.Fail("%s(%s) is called with %s", native.Name, native.Params, plural(len(args), "argument"))
	}
	below, named := len(m.args), min(len(args), s.positional)
	m.args = append(m.args, args[:named]...)
	for range len(s.names) - named {
		m.args = append(m.args, Unset)
	}
	m.args = append(m.args, args[named:]...)
	result := native.Call(m, m.args[below:])
	m.args = m.args[:below]
	return result
}
