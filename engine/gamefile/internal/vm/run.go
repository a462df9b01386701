package vm

import "github.com/bluffsim/bluffsim/engine/internal/english"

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
	opStore             // a = b, where a is the register of a field
	opNew               // a = an empty object of type n, with room for b
	opAppend            // append b to a
	opUnpack            // a = the items of b, of which there must be c
	opItem              // a = item c of b
	opIterate           // a, a+1, a+2 = the items of b, their count and 0
	opNext              // a = the next item of the loop in b, or else jump to c
	opCall              // a = function b, with n arguments from Program.arguments[c]
	opNative            // the same for a native function
	opCallValue         // the same for whatever register b holds
	opOffer             // a = an Offer of those arguments
	opVisit             // note that statement a of Program.Statements is reached
	opReturn            // a, from function b
)

// run carries out instructions until one stops the machine or returns to Go. It has
// their common cases, and leaves the rest to runOther.
func (m *Machine) run() Value {
	code, r, pc := m.code, m.regs, m.pc
	for {
		in := &code[pc]
		pc++
		switch in.op {
		case opCopy:
			r[in.a] = r[in.b]
			continue
		case opCheck:
			if r[in.a] != Unset {
				continue
			}
		case opJump:
			pc = in.c
			continue
		case opLoop:
			if m.steps += int(pc - in.c); m.steps <= MaxSteps {
				pc = in.c
				continue
			}
		case opIf:
			if v := r[in.a]; v.Type() == Atom {
				pc = in.next(pc, v == True)
				continue
			} else if v.Type() == List {
				pc = in.next(pc, m.heap[v.N()+lenAt] > 0)
				continue
			} else if v.Type() == Zone && m.sealed {
				pc = in.next(pc, len(m.Zones[v.N()>>1]) > 0)
				continue
			}
		case opIfEqual:
			if x, y := r[in.a], r[in.b]; x.Type() == y.Type() && x.Type() < Zone || y == None || y.Type() == Move && x.Type() != Text {
				pc = in.next(pc, x == y)
				continue
			}
		case opIfLess:
			if x, y := r[in.a], r[in.b]; bothInts(x, y) {
				pc = in.next(pc, x < y)
				continue
			}
		case opAdd:
			if x, y := r[in.b], r[in.c]; bothInts(x, y) && fits(x.N()+y.N()) {
				r[in.a] = Make(Int, x.N()+y.N())
				continue
			}
		case opSubtract:
			if x, y := r[in.b], r[in.c]; bothInts(x, y) && fits(x.N()-y.N()) {
				r[in.a] = Make(Int, x.N()-y.N())
				continue
			}
		case opIndex:
			if x, i := r[in.b], r[in.c]; x.Type() == Row && i.Type() == Seat {
				r[in.a] = r[x.N()>>1+i.N()]
				continue
			}
		case opStore:
			if m.quiet == "" {
				r[in.a] = r[in.b]
				continue
			}
		case opItem:
			r[in.a] = m.Cells(r[in.b])[in.c]
			continue
		case opNext:
			if items, i := m.Cells(r[in.b]), r[in.b+2].N(); len(items) == r[in.b+1].N() {
				if i < len(items) {
					r[in.a], r[in.b+2] = items[i], Make(Int, i+1)
				} else {
					pc = in.c
				}
				continue
			}
		case opCall:
			fn := m.funcs[in.b]
			if m.steps += int(fn.end - fn.entry); r[fn.frame[0]] == Unset && m.steps <= MaxSteps {
				for i, from := range m.arguments[in.c:][:in.n] {
					r[fn.frame[i+1]] = r[from]
				}
				r[fn.frame[0]], pc = Make(Int, int(pc)), fn.entry
				continue
			}
		case opReturn:
			result, fn := r[in.a], m.funcs[in.b]
			back := int32(r[fn.frame[0]].N())
			if m.leave(fn); back < 0 { // to Go
				return result
			}
			r[code[back-1].a], pc = result, back
			continue
		case opNative:
			m.pc = pc
			result := m.natives[in.b].Call(m, m.gather(in))
			if m.stopping {
				return Unset
			}
			code, r = m.code, m.regs // a declaration adds registers
			r[in.a] = result
			continue
		case opOffer:
			if from := m.arguments[in.c:][:4]; r[from[0]].Type() == Move {
				m.pc = pc
				offer, cells := m.Sized(Offer, 4)
				cells[0], cells[1], cells[2], cells[3], r[in.a] = r[from[0]], r[from[1]], r[from[2]], r[from[3]], offer
				continue
			}
		case opEnd:
			m.pc = pc
			return Unset
		}
		m.pc = pc
		if m.runOther(in); m.stopping {
			return Unset
		}
		code, r, pc = m.code, m.regs, m.pc
	}
}

// gather returns the arguments of a call.
func (m *Machine) gather(in *instruction) []Value {
	from, args := m.arguments[in.c:][:in.n], m.passed[in.c:][:in.n]
	for i, register := range from {
		args[i] = m.regs[register]
	}
	return args
}

// next returns where to go on after a condition.
func (in *instruction) next(pc int32, holds bool) int32 {
	if holds == (in.n != 0) {
		return in.c
	}
	return pc
}

// leave clears a function's registers, so that no secret stays behind.
func (m *Machine) leave(fn *function) {
	r := m.regs
	for _, register := range fn.frame {
		r[register] = Unset
	}
}

// runOther carries out what run leaves, which may be to fail.
func (m *Machine) runOther(in *instruction) {
	switch r := m.regs; in.op {
	case opCheck:
		m.unset(m.texts[in.b])
	case opLoop:
		m.overrun()
	case opIf:
		m.pc = in.next(m.pc, m.Truth(r[in.a]))
	case opIfEqual:
		m.pc = in.next(m.pc, m.Equal(r[in.a], r[in.b]))
	case opIfLess:
		m.pc = in.next(m.pc, m.compare(r[in.a], r[in.b], 0) < 0)
	case opIfIn:
		m.pc = in.next(m.pc, m.contains(r[in.b], r[in.a]))
	case opAdd:
		r[in.a] = m.add(r[in.b], r[in.c], in.n != 0)
	case opSubtract:
		r[in.a] = m.Number(m.Count(r[in.b], "each side of -") - m.Count(r[in.c], "each side of -"))
	case opArithmetic:
		r[in.a] = m.arithmetic(in.n, r[in.b], r[in.c])
	case opIndex:
		r[in.a] = m.index(r[in.b], r[in.c])
	case opSetIndex:
		m.setIndex(r[in.a], r[in.b], r[in.c])
	case opField:
		r[in.a] = m.attribute(r[in.b], int(in.c))
	case opSetField:
		m.setField(r[in.a], int(in.b), r[in.c])
	case opStore:
		m.Acts("change a variable")
	case opNew:
		r[in.a] = m.New(Type(in.n), int(in.b))
	case opAppend:
		m.Append(r[in.a], r[in.b])
	case opUnpack:
		r[in.a] = m.unpack(r[in.b], int(in.c))
	case opIterate:
		list := m.listOf(r[in.b], "for")
		r[in.a], r[in.a+1], r[in.a+2] = list, Make(Int, len(m.Cells(list))), Make(Int, 0)
	case opNext:
		m.Fail("this list changed during the loop over it. Loop over a copy: for x in list(...)")
	case opCall:
		m.begin(m.funcs[in.b], m.pc)
	case opCallValue:
		m.callValue(in)
	case opOffer:
		m.mistype(m.gather(in)[0], Move, "what is called with to= or allow=")
	case opVisit:
		m.Statements[in.a].Reached = true
	}
}

// callValue calls what turns out in play to be a move, or a function of either sort.
func (m *Machine) callValue(in *instruction) {
	callee, args := m.regs[in.b], m.gather(in)
	if native := m.nativeOf(callee); native != nil {
		if result := m.callNative(native, args); !m.stopping {
			m.regs[in.a] = result
		}
	} else if callee.Type() == Move {
		m.regs[in.a] = m.offer(callee, args)
	} else {
		m.pc = m.enter(callee, args, 1)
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
		m.Fail("%s(%s) is called with %s", fn.name, list(fn.params), english.Count(len(args), "argument"))
	}
	m.begin(fn, sign*m.pc)
	for i := range fn.params {
		if i < len(args) {
			m.regs[fn.frame[i+1]] = args[i]
		} else {
			m.regs[fn.frame[i+1]] = kept[len(kept)-len(fn.params)+i]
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

// offer returns a move with its options.
func (m *Machine) offer(move Value, args []Value) Value {
	if len(args) != 1 {
		m.Fail("a move takes its options as one list or zone, as in BET([1, 2]). One with no options is written without brackets")
	}
	return m.Of(Offer, move, args[0], Unset, Unset)
}

// callNative calls a native function with arguments by position.
func (m *Machine) callNative(native *Native, args []Value) Value {
	s := &native.signature
	if len(args) < s.required || len(args) > s.positional && !s.rest {
		m.Fail("%s(%s) is called with %s", native.Name, native.Params, english.Count(len(args), "argument"))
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
