package vm

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bluffsim/bluffsim/engine"
)

// A Host is the game around a machine.
type Host interface {
	// Name says what a card, zone or move is called.
	Name(v Value) string
	// Contents returns a zone's cards, or fails if they are secret.
	Contents(zone Value) []Value
	// Scoring is called before a seat's entry in the Module's Score changes.
	Scoring(seat int, score Value)
}

// A Module is a program with what its top level has declared for one seat count
// and one set of rules. Once it is sealed, machines share it and only read it.
type Module struct {
	*Program
	Score Value // the Row whose changes the host hears of

	texts     []string
	textIndex map[string]Value
	cards     [][]Value // for each card, its attributes by the index of their name
	fields    [][]int32 // for each record, its registers likewise, with 0 for none
	constants int       // how much of the heap the top level made
	sealed    bool
}

// A Machine runs a module.
type Machine struct {
	*Module
	Host Host
	// Zones holds the cards of each zone, whose value is twice its index or one more.
	// The machine reads only how many there are.
	Zones [][]Value

	regs      []Value
	heap      []Value
	pc        int32 // the instruction after the one in hand
	collectAt int   // the size of the heap at which to collect it

	// What follows is back at rest whenever the machine has stopped.
	steps    int
	frozen   int    // objects below this address cannot change
	quiet    string // the part of the file that is running and must not act
	stopping bool
	passed   []Value // what each call last passed, beside Program.arguments
	args     []Value // those of the calls that Go code makes
	spare    []Value
}

// NewMachine returns a machine that is about to run a program's top level.
func NewMachine(p *Program, host Host) *Machine {
	module := &Module{Program: p, texts: slices.Clone(p.literals), textIndex: maps.Clone(p.literalIndex)}
	return &Machine{Module: module, Host: host, regs: slices.Clone(p.start), passed: make([]Value, len(p.arguments))}
}

// Declare runs the top level.
func (m *Machine) Declare() { m.run() }

// Seal ends the declarations, and makes the machine ready to [Machine.Run] fn.
// What the top level made is constant from here on, but for rows and records.
func (m *Machine) Seal(fn Value) {
	m.sealed, m.constants, m.frozen = true, len(m.heap), len(m.heap)
	for _, i := range slices.Sorted(maps.Values(m.variables)) {
		m.regs[i] = m.thaw(m.regs[i], 0)
	}
	for i := len(m.start); i < len(m.regs); i++ {
		m.regs[i] = m.thaw(m.regs[i], 0)
	}
	m.collectAt = len(m.heap) + slack
	m.pc = m.end // where fn returns to
	m.pc = m.enter(fn, nil, 1)
}

// CopyFrom makes m stand where another machine of any module has stopped.
func (m *Machine) CopyFrom(from *Machine) {
	if m.Module != from.Module {
		m.Module, m.heap = from.Module, append(m.heap[:0], from.heap[:from.constants]...)
		m.passed = slices.Grow(m.passed[:0], len(m.arguments))[:len(m.arguments)]
	}
	m.regs = append(m.regs[:0], from.regs...)
	m.heap = append(m.heap[:m.constants], from.heap[m.constants:]...)
	if len(m.Zones) != len(from.Zones) {
		m.Zones = make([][]Value, len(from.Zones))
	}
	for i, cards := range from.Zones {
		if m.Zones[i] = m.Zones[i][:0]; len(cards) > 0 {
			m.Zones[i] = append(m.Zones[i], cards...)
		}
	}
	m.pc, m.collectAt = from.pc, from.collectAt
	m.steps, m.frozen, m.quiet, m.stopping, m.args = 0, m.constants, "", false, m.args[:0]
}

// Run goes on until a native function stops the machine, and reports whether one
// did. Otherwise the code has run out.
func (m *Machine) Run() (stopped bool) {
	m.steps = 0
	m.run()
	stopped, m.stopping = m.stopping, false
	return stopped
}

// Stop makes the machine stop when the native function in hand returns. Before
// the next Run comes either [Machine.Return] or [Machine.Again].
func (m *Machine) Stop() { m.stopping = true }

// Return gives the native function at which the machine stopped its result.
func (m *Machine) Return(v Value) { m.regs[m.code[m.pc-1].a] = v }

// Again makes the next Run begin by calling that function once more.
func (m *Machine) Again() { m.pc-- }

// Wanted reports whether the file uses what the native function in hand returns.
func (m *Machine) Wanted() bool { return m.code[m.pc-1].a != spareRegister }

// Tidy frees the heap of a stopped machine, if that is due. Objects move.
func (m *Machine) Tidy() {
	if len(m.heap) > m.collectAt {
		m.collect()
	}
}

// Ask calls a function that may work something out but change nothing, and
// leaves no trace of it unless the result is on the heap. what names the
// function in errors. An argument that is Unset is left out.
func (m *Machine) Ask(what string, fn, first, second Value) Value {
	pc, frozen, quiet, stopping, below := m.pc, m.frozen, m.quiet, m.stopping, len(m.args)
	m.frozen, m.quiet, m.stopping = len(m.heap), what, false
	for _, arg := range [...]Value{first, second} {
		if arg != Unset {
			m.args = append(m.args, arg)
		}
	}
	args := m.args[below:]
	var result Value
	if native := m.nativeOf(fn); native != nil {
		result = m.callNative(native, args)
	} else {
		m.pc = m.enter(fn, args, -1)
		result = m.run()
	}
	if result.Plain() {
		m.heap = m.heap[:m.frozen]
	}
	m.regs[spareRegister] = None
	m.pc, m.frozen, m.quiet, m.stopping, m.args = pc, frozen, quiet, stopping, m.args[:below]
	return result
}

// Acts fails in a function that [Machine.Ask] called. what is what it would do.
func (m *Machine) Acts(what string) {
	if m.quiet != "" {
		m.refuse(what)
	}
}

func (m *Machine) refuse(what string) {
	m.Fail("%s may only work something out, and cannot %s. Do that before or after it", m.quiet, what)
}

// Sealed reports whether the declarations are over.
func (m *Module) Sealed() bool { return m.sealed }

// Spend counts steps, and fails at the limit.
func (m *Machine) Spend(steps int) {
	if m.steps += steps; m.steps > MaxSteps {
		m.overrun()
	}
}

// Steps counts those of the last Run.
func (m *Machine) Steps() int { return m.steps }

func (m *Machine) overrun() {
	m.Fail("the file ran for a million steps with no move, which is the limit. Is there a loop that never ends?")
}

// Line returns the line in hand, or that at which the machine has stopped.
func (m *Machine) Line() int { return int(m.lines[m.pc-1]) }

// Fail panics with an *engine.Mistake at the line in hand.
func (m *Machine) Fail(format string, args ...any) {
	text, line := fmt.Sprintf(format, args...), m.Line()
	if fn := m.funcAt(m.pc); fn != nil && m.regs[fn.frame[0]] != Unset {
		back := m.regs[fn.frame[0]].N()
		if back = max(back, -back); back != int(m.end) && int(m.lines[back-1]) != line {
			text += fmt.Sprintf(" (called from line %d)", m.lines[back-1])
		}
	}
	panic(&engine.Mistake{File: m.File, Line: line, Text: text})
}

// funcAt returns the innermost function whose code leads to pc, or nil.
func (p *Program) funcAt(pc int32) (innermost *function) {
	for _, fn := range p.funcs {
		if fn.entry < pc && pc <= fn.end {
			innermost = fn
		}
	}
	return innermost
}
