package vm

import (
	"fmt"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/bluffsim/bluffsim/engine"
)

// A Program is a compiled file.
type Program struct {
	File string
	// Statements, in a program that is traced, says which have run so far. Such a
	// program is for one goroutine.
	Statements []Statement

	code      []instruction
	lines     []int32 // by instruction
	arguments []int32 // the registers that calls pass
	end       int32   // the instruction that play returns to
	start     []Value // the registers at the start, which hold the constants
	funcs     []*function
	natives   []*Native

	literals     []string // the file's texts, and the names of its fields
	literalIndex map[string]Value
	globals      map[string]int32
	provided     map[string]int32
	variables    map[string]int32 // the fields of all records, whose names differ
	used         map[string]bool
	locals       []local
}

// A Statement is one that the file has on a line.
type Statement struct {
	Line    int
	Reached bool
}

type local struct {
	name     string
	register int32
}

type function struct {
	name       string
	params     []string
	defaults   []int32 // the registers with those of the last parameters
	entry, end int32
	// frame holds its registers: where to return to, the parameters, and the rest.
	frame []int32
	kept  []int32 // those that a Closure fills
}

func (fn *function) defaultOf(param int) int32 {
	return fn.defaults[param-len(fn.params)+len(fn.defaults)]
}

const (
	unsetRegister = iota // always holds Unset
	spareRegister        // takes the results that nothing reads
)

type compiler struct {
	*Program
	*scope
	known     map[string]int // a native function's index, or -1 for a value
	constants map[Value]int32
	defs      map[string]int // the functions that can be called by their name, by index
	declared  map[string]declaration
	line      int32
	depth     int
	traced    bool
}

// A declaration is what a name of the top level is sure to hold.
type declaration struct {
	Type
	fields []string // of a Record
}

// A scope is the function being compiled, or the top level.
type scope struct {
	outer *scope
	fn    *function
	index int32                   // of fn
	vars  map[*syntax.Ident]int32 // by a variable's first mention
	keeps []*syntax.Ident         // the variables of outer scopes that it uses
	// frozen holds variables that an inner function has kept, which may not change after that.
	frozen map[*syntax.Ident]bool
	sure   []int32 // the registers of variables that have a value here
	temps  []int32 // the first busy of which are in use
	busy   int
	loop   *loop
	calls  bool // the statement in hand may call a function of the file
}

// Compile compiles a parsed file, once. Besides the built-in functions it may use
// natives, and the values that [Machine.Provide] gives the names in provided.
func Compile(file *syntax.File, natives []Native, provided []string, traced bool) *Program {
	c := &compiler{
		Program: &Program{
			File: file.Path, start: []Value{Unset, None}, literalIndex: map[string]Value{},
			globals: map[string]int32{}, provided: map[string]int32{}, variables: map[string]int32{}, used: map[string]bool{},
		},
		scope: &scope{fn: new(function), vars: map[*syntax.Ident]int32{}},
		known: map[string]int{}, constants: map[Value]int32{}, defs: map[string]int{}, declared: map[string]declaration{}, traced: traced,
	}
	for _, name := range append([]string{"None", "True", "False"}, provided...) {
		c.known[name] = -1
	}
	for i, native := range slices.Concat(builtins, natives) {
		native.signature = parseSignature(native.Params)
		c.natives, c.known[native.Name] = append(c.natives, &native), i
	}
	c.resolveNames(file)
	c.findDefs(file)
	c.findDeclarations(file)
	c.block(file.Stmts)
	c.emit(opEnd, 0, spareRegister, 0, 0) // also stands for the call of play
	c.end = c.emit(opEnd, 0, 0, 0, 0)
	return c.Program
}

func (c *compiler) fail(format string, args ...any) {
	panic(&engine.Mistake{File: c.File, Line: int(c.line), Text: fmt.Sprintf(format, args...)})
}

// nest is called on the way into a part of the code, and returns what to call
// on the way out.
func (c *compiler) nest(at syntax.Position) (leave func()) {
	line := c.line
	c.line = at.Line
	if c.depth++; c.depth > maxDepth {
		c.fail("the code here is nested over %d deep, which is the limit. Break it into steps", maxDepth)
	}
	return func() { c.depth, c.line = c.depth-1, line }
}

// emit adds an instruction, and returns its place.
func (c *compiler) emit(op opcode, n uint8, a, b, third int32) int32 {
	c.code, c.lines = append(c.code, instruction{op, n, a, b, third}), append(c.lines, c.line)
	return c.here() - 1
}

func (c *compiler) here() int32 { return int32(len(c.code)) }

// land makes jumps lead to the next instruction.
func (c *compiler) land(jumps ...int32) {
	for _, jump := range jumps {
		c.code[jump].c = c.here()
	}
}

func (c *compiler) register(first Value) int32 {
	c.start = append(c.start, first)
	return int32(len(c.start) - 1)
}

// own returns a new register in the frame of the function in hand.
func (c *compiler) own() int32 { return c.ownIn(c.fn) }

func (c *compiler) ownIn(fn *function) int32 {
	fn.frame = append(fn.frame, c.register(Unset))
	return fn.frame[len(fn.frame)-1]
}

// temp returns a register that is free until c.busy is set back.
func (c *compiler) temp() int32 {
	if c.busy == len(c.temps) {
		c.temps = append(c.temps, c.own())
	}
	c.busy++
	return c.temps[c.busy-1]
}

func (c *compiler) constant(v Value) int32 {
	if _, ok := c.constants[v]; !ok {
		c.constants[v] = c.register(v)
	}
	return c.constants[v]
}

func (c *compiler) text(text string) Value {
	if _, ok := c.literalIndex[text]; !ok {
		c.literalIndex[text], c.literals = Make(Text, len(c.literals)), append(c.literals, text)
	}
	return c.literalIndex[text]
}

// name returns the index of the name of a field or variable.
func (c *compiler) name(id *syntax.Ident) int32 { return int32(c.text(id.Name).N()) }

// named returns the register of a name in a table, which gets one if need be.
func (c *compiler) named(table map[string]int32, name string) int32 {
	if _, ok := table[name]; !ok {
		table[name] = c.register(Unset)
	}
	return table[name]
}

// variable returns the register of a local or global name.
func (c *compiler) variable(id *syntax.Ident) int32 {
	binding := id.Binding.(*resolve.Binding)
	if binding.Scope == resolve.Global {
		return c.named(c.globals, id.Name)
	}
	return c.local(binding.First)
}

// local returns a variable's register. One of an outer function is kept in the closure.
func (c *compiler) local(first *syntax.Ident) int32 {
	if _, ok := c.vars[first]; !ok {
		c.vars[first] = c.own()
		c.keeps, c.fn.kept = append(c.keeps, first), append(c.fn.kept, c.vars[first])
	}
	return c.vars[first]
}

// newFunction returns the index of a function that has its parameters and no code yet.
func (c *compiler) newFunction(name string, params []syntax.Expr) int {
	fn := &function{name: name}
	c.ownIn(fn)
	for _, param := range params {
		if given, ok := param.(*syntax.BinaryExpr); ok {
			param, fn.defaults = given.X, append(fn.defaults, c.register(Unset))
		}
		id, ok := param.(*syntax.Ident)
		if !ok {
			c.fail("a function cannot take * or ** parameters. Pass a list instead")
		}
		fn.params = append(fn.params, id.Name)
		c.ownIn(fn)
	}
	c.funcs = append(c.funcs, fn)
	return len(c.funcs) - 1
}

// function compiles a function's body, and returns a register with its value. An
// inner function keeps the values that it uses as they are now, so unless it is
// used at once they may not change later.
func (c *compiler) function(index int, def *resolve.Function, atOnce bool) int32 {
	fn, outer := c.funcs[index], c.scope
	var defaults []int32
	for _, param := range def.Params {
		if given, ok := param.(*syntax.BinaryExpr); ok {
			defaults = append(defaults, c.into(c.temp(), given.Y))
		}
	}
	if named, ok := c.defs[fn.name]; ok && named == index { // a call by name finds them here
		for i, register := range defaults {
			c.emit(opCopy, 0, fn.defaults[i], register, 0)
		}
	}
	over := c.emit(opJump, 0, 0, 0, 0)
	c.scope = &scope{outer: outer, fn: fn, index: int32(index), vars: map[*syntax.Ident]int32{}, frozen: map[*syntax.Ident]bool{}}
	for i, binding := range def.Locals {
		if i < len(fn.params) {
			c.vars[binding.First], c.sure = fn.frame[i+1], append(c.sure, fn.frame[i+1])
		} else {
			c.vars[binding.First] = c.own()
		}
	}
	fn.entry = c.here()
	c.block(def.Body)
	c.emit(opReturn, 0, c.constant(None), c.index, 0)
	fn.end = c.here()
	for _, binding := range def.Locals {
		if register, ok := c.vars[binding.First]; ok && def.Name != "lambda" {
			c.locals = append(c.locals, local{def.Name + "." + binding.First.Name, register})
		}
	}
	keeps := c.keeps
	c.scope = outer
	c.land(over)

	value := c.constant(Make(Func, index))
	if len(keeps)+len(defaults) == 0 {
		return value
	}
	closure := c.temp()
	c.emit(opNew, uint8(Closure), closure, int32(1+len(keeps)+len(defaults)), 0)
	c.emit(opAppend, 0, closure, value, 0)
	for _, first := range keeps {
		c.emit(opAppend, 0, closure, c.local(first), 0)
		if !atOnce && c.frozen != nil {
			c.frozen[first] = true
		}
	}
	for _, register := range defaults {
		c.emit(opAppend, 0, closure, register, 0)
	}
	return closure
}
