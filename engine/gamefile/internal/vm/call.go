package vm

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/bluffsim/bluffsim/internal/usage"
)

func (c *compiler) call(e *syntax.CallExpr, to int32) {
	defer c.nest(e.Lparen)()
	switch callee := e.Fn.(type) {
	case *syntax.Ident:
		scope := callee.Binding.(*resolve.Binding).Scope
		if index := c.known[callee.Name]; scope == resolve.Predeclared && index >= 0 {
			c.used[callee.Name] = true
			c.callNative(to, index, e.Args)
			return
		}
		if index, ok := c.defs[callee.Name]; scope == resolve.Global && ok {
			c.callDef(to, index, callee, e.Args)
			return
		}
		if c.declarationOf(callee).Type == Move && len(e.Args) == 1 && !isNamed(e.Args[0]) {
			c.offer(to, e)
			return
		}
	case *syntax.DotExpr:
		if index, ok := c.known["."+callee.Name.Name]; ok {
			c.callNative(to, index, append([]syntax.Expr{callee.X}, e.Args...))
			return
		}
	}
	// Which function this is shows only in play, and then arguments have no names.
	var args []int32
	for _, arg := range e.Args {
		if name, _ := c.argument(arg); name == "to" || name == "allow" {
			c.offer(to, e)
			return
		} else if name != "" {
			c.fail("this call cannot take %s=. A move takes to= and allow=; give other arguments by their position", name)
		}
	}
	callee := c.value(e.Fn)
	for _, arg := range e.Args {
		args = append(args, c.passed(arg))
	}
	c.emitCall(opCallValue, to, callee, args)
}

// offer compiles a move with its options.
func (c *compiler) offer(to int32, e *syntax.CallExpr) {
	const params = "move, options?, to?, allow?"
	c.emitCall(opOffer, to, 0, c.bind("a move(options, to, allow)", parseSignature(params), append([]syntax.Expr{e.Fn}, e.Args...)))
}

var withoutMarks = strings.NewReplacer("&", "", "?", "")

func (c *compiler) callNative(to int32, index int, args []syntax.Expr) {
	native := c.natives[index]
	title := native.Name + "(" + withoutMarks.Replace(native.Params) + ")"
	c.emitCall(opNative, to, int32(index), c.bind(title, native.signature, args))
	for _, arg := range args {
		if name, _ := c.argument(arg); native.Declares == Record {
			c.named(c.variables, name)
		}
	}
}

func (c *compiler) callDef(to int32, index int, name *syntax.Ident, args []syntax.Expr) {
	fn := c.funcs[index]
	if c.outer == nil || len(fn.defaults) > 0 {
		c.identifier(name) // it must have been defined
	}
	s := signature{names: fn.params, required: len(fn.params) - len(fn.defaults), positional: len(fn.params)}
	registers := c.bind(fn.name+"("+list(fn.params)+")", s, args)
	for i, register := range registers {
		if register == unsetRegister {
			registers[i] = fn.defaultOf(i)
		}
	}
	c.emitCall(opCall, to, int32(index), registers)
}

func (c *compiler) emitCall(op opcode, to, callee int32, args []int32) {
	if len(args) > math.MaxUint8 {
		c.fail("a call can have at most %d arguments. Pass a list instead", math.MaxUint8)
	}
	c.emit(op, uint8(len(args)), to, callee, int32(len(c.arguments)))
	c.arguments = append(c.arguments, args...)
}

// argument returns an argument's name, if it has one, and its value.
func (c *compiler) argument(arg syntax.Expr) (name string, value syntax.Expr) {
	if star, ok := arg.(*syntax.UnaryExpr); ok && (star.Op == syntax.STAR || star.Op == syntax.STARSTAR) {
		c.fail("a call cannot spread its arguments with * or **. Pass the list itself")
	}
	if named, _ := arg.(*syntax.BinaryExpr); isNamed(arg) {
		return named.X.(*syntax.Ident).Name, named.Y
	}
	return "", arg
}

func isNamed(arg syntax.Expr) bool {
	named, ok := arg.(*syntax.BinaryExpr)
	return ok && named.Op == syntax.EQ
}

// passed is value for an argument.
func (c *compiler) passed(x syntax.Expr) int32 {
	if lambda, ok := x.(*syntax.LambdaExpr); ok {
		return c.lambda(lambda, true)
	}
	return c.value(x)
}

// bind compiles a call's arguments, and returns their registers in the order
// that [Native] describes.
func (c *compiler) bind(title string, s signature, args []syntax.Expr) []int32 {
	registers := make([]int32, len(s.names))
	for i, arg := range args {
		name, x := c.argument(arg)
		at := slices.Index(s.names, name)
		if name == "" && i < s.positional {
			at = i
		}
		switch {
		case at >= 0 && registers[at] != unsetRegister:
			c.fail("%s is given %s twice", title, name)
		case at >= 0 && s.names[at] == s.lazy:
			body := []syntax.Stmt{&syntax.ReturnStmt{Return: position(x), Result: x}}
			registers[at] = c.function(c.newFunction("lambda", nil), &resolve.Function{Name: "lambda", Body: body}, true)
		case at >= 0:
			registers[at] = c.passed(x)
		case name == "" && s.rest:
			registers = append(registers, c.passed(x))
		case name == "":
			c.fail("%s is given too many arguments", title)
		case s.fields:
			registers = append(registers, c.constant(c.text(name)), c.passed(x))
		case usage.Nearest(name, s.names) != "":
			c.fail("%s takes no %s; did you mean %s?", title, name, usage.Nearest(name, s.names))
		default:
			c.fail("%s takes no %s", title, name)
		}
	}
	if at := slices.Index(registers[:s.required], unsetRegister); at >= 0 {
		c.fail("%s is missing %s", title, s.names[at])
	}
	return registers
}
