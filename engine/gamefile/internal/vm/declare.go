package vm

import (
	"iter"
	"slices"
)

// Text returns the value for a text. Only the top level can make new ones.
func (m *Machine) Text(text string) Value {
	m.checkLen(len(text))
	v, known := m.textIndex[text]
	if known {
		return v
	}
	if m.sealed {
		m.Fail(`texts cannot be put together in play. To tell the players something, write say("{} wins {}.", p, n)`)
	}
	v = Make(Text, len(m.texts))
	m.texts, m.textIndex[text] = append(m.texts, text), v
	return v
}

// TextOf returns what a Text says.
func (m *Module) TextOf(v Value) string { return m.texts[v.N()] }

// Literal reports whether a Text stands in the file, and so is the same value in
// every module.
func (p *Program) Literal(v Value) bool { return v.N() < len(p.literals) }

// NewRow returns a Row with these values, one for each seat. It holds twice its
// first register, and one more if it is constant.
func (m *Machine) NewRow(values []Value, constant bool) Value {
	row := Make(Row, 2*len(m.regs)+int(flag(constant)))
	m.regs = append(m.regs, values...)
	return row
}

// NewRecord returns a Record, given the name and the first value of each field in turn.
func (m *Machine) NewRecord(fields []Value) Value {
	registers := make([]int32, len(m.literals))
	for i := 0; i < len(fields); i += 2 {
		register := m.Variable(m.TextOf(fields[i]))
		registers[fields[i].N()], m.regs[register] = int32(register), fields[i+1]
	}
	m.fields = append(m.fields, registers)
	return Make(Record, len(m.fields)-1)
}

// Variable returns the register of a record's field. No two may have one name.
func (p *Program) Variable(name string) int { return int(p.variables[name]) }

// NewCard returns the next Card, given the name and value of each attribute in turn.
func (m *Machine) NewCard(attributes []Value) Value {
	values := make([]Value, len(m.literals))
	for i := 0; i < len(attributes); i += 2 {
		method := func(n *Native) bool { return n.Name == "."+m.TextOf(attributes[i]) }
		if t := attributes[i+1].Type(); (t == Func || t == Closure) && slices.ContainsFunc(m.natives, method) {
			m.Fail("lists and dicts have a function called %s, so a card cannot. Give it another name", m.TextOf(attributes[i]))
		}
		if name := attributes[i].N(); name < len(values) { // or else no code names it
			values[name] = attributes[i+1]
		}
	}
	m.cards = append(m.cards, values)
	return Make(Card, len(m.cards)-1)
}

// Size counts the values that a machine holds.
func (m *Machine) Size() int { return len(m.regs) + len(m.heap) }

// Registers returns how many there are. The next row starts there.
func (m *Machine) Registers() int { return len(m.regs) }

// Get returns the value in a register.
func (m *Machine) Get(register int) Value { return m.regs[register] }

// At returns a seat's value in a Row.
func (m *Machine) At(row Value, seat int) Value { return m.regs[row.N()>>1+seat] }

// Global returns the value of a name of the top level, or Unset.
func (m *Machine) Global(name string) Value {
	if register, ok := m.globals[name]; ok {
		return m.regs[register]
	}
	return Unset
}

// Provide gives one of the names that [Compile] was told of its value.
func (m *Machine) Provide(name string, v Value) {
	if register, used := m.provided[name]; used {
		m.regs[register] = v
	}
}

// Locals lists the variables of the functions that have a name, as
// "function.variable", with their registers. They are Unset outside a call.
func (p *Program) Locals() iter.Seq2[string, int] {
	return func(yield func(string, int) bool) {
		for _, local := range p.locals {
			if !yield(local.name, int(local.register)) {
				return
			}
		}
	}
}

// Uses reports whether the file names a native function or a provided value.
func (p *Program) Uses(name string) bool { return p.used[name] }
