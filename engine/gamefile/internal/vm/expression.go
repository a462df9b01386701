package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// value compiles an expression, and returns a register that holds it.
func (c *compiler) value(x syntax.Expr) int32 {
	if !c.calls {
		if register, ok := c.field(x); ok {
			return register
		}
	}
	switch e := unwrap(x).(type) {
	case *syntax.Ident:
		return c.identifier(e)
	case *syntax.Literal:
		return c.constant(c.literal(e))
	case *syntax.ListExpr, *syntax.TupleExpr, *syntax.DictExpr, *syntax.Comprehension, *syntax.LambdaExpr:
		defer c.nest(position(e))()
		return c.build(e)
	default:
		return c.into(c.temp(), e)
	}
}

func (c *compiler) identifier(id *syntax.Ident) int32 {
	if id.Binding.(*resolve.Binding).Scope == resolve.Predeclared {
		return c.predeclared(id.Name)
	}
	register := c.variable(id)
	for s := c.scope; s != nil; s = s.outer {
		if slices.Contains(s.sure, register) {
			return register
		}
	}
	c.emit(opCheck, 0, register, c.name(id), 0)
	return register
}

func (c *compiler) predeclared(name string) int32 {
	c.used[name] = true
	if atom, ok := map[string]Value{"None": None, "False": False, "True": True}[name]; ok {
		return c.constant(atom)
	}
	index := c.known[name]
	if index < 0 {
		if c.outer == nil {
			c.emit(opCheck, 0, c.named(c.provided, name), int32(c.text(name).N()), 0)
		}
		return c.named(c.provided, name)
	}
	if n := c.natives[index]; n.CallOnly || n.signature.lazy != "" || n.signature.fields {
		c.fail("%s can only be called, as in %[1]s(...)", name)
	}
	return c.constant(Make(Func, -1-index))
}

func (c *compiler) literal(e *syntax.Literal) Value {
	c.line = e.TokenPos.Line
	switch n, small := e.Value.(int64); {
	case e.Token == syntax.STRING:
		return c.text(e.Value.(string))
	case e.Token != syntax.INT:
		c.fail("numbers are whole, so %s cannot be used. Count in smaller units", e.Raw)
	case small && n <= MaxInt:
		return Make(Int, int(n))
	}
	c.fail("this number is over the limit of 100,000,000")
	return Unset
}

// into compiles an expression so that it ends up in a register, which it returns.
// That may be a variable which the expression reads, so it is written last.
func (c *compiler) into(to int32, x syntax.Expr) int32 {
	x = unwrap(x)
	defer c.nest(position(x))()
	defer func(busy int) { c.busy = busy }(c.busy)
	switch e := x.(type) {
	case *syntax.CallExpr:
		c.call(e, to)
	case *syntax.IndexExpr:
		c.emit(opIndex, 0, to, c.value(e.X), c.value(e.Y))
	case *syntax.DotExpr:
		if register, ok := c.field(e); ok {
			c.emit(opCopy, 0, to, register, 0)
		} else {
			c.emit(opField, 0, to, c.value(e.X), c.name(e.Name))
		}
	case *syntax.SliceExpr:
		c.emitCall(opNative, to, int32(c.known["a slice"]), []int32{c.value(e.X), c.optional(e.Lo), c.optional(e.Hi), c.optional(e.Step)})
	case *syntax.CondExpr:
		c.either(e.Cond, func() { c.into(to, e.True) }, func() { c.into(to, e.False) })
	case *syntax.UnaryExpr:
		c.unary(to, e)
	case *syntax.BinaryExpr:
		c.binary(to, e)
	default:
		c.emit(opCopy, 0, to, c.value(x), 0)
	}
	return to
}

func (c *compiler) optional(x syntax.Expr) int32 {
	if x == nil {
		return unsetRegister
	}
	return c.value(x)
}

// build compiles an expression that cannot be written straight to its destination.
func (c *compiler) build(x syntax.Expr) int32 {
	switch e := x.(type) {
	case *syntax.ListExpr:
		return c.sequence(List, e.List)
	case *syntax.TupleExpr:
		return c.sequence(Tuple, e.List)
	case *syntax.DictExpr:
		dict := c.empty(Dict, 2*len(e.List))
		for _, entry := range e.List {
			c.put(dict, entry)
		}
		return dict
	case *syntax.Comprehension:
		return c.comprehension(e)
	}
	return c.lambda(x.(*syntax.LambdaExpr), false)
}

func (c *compiler) lambda(e *syntax.LambdaExpr, atOnce bool) int32 {
	return c.function(c.newFunction("lambda", e.Params), e.Function.(*resolve.Function), atOnce)
}

func (c *compiler) empty(t Type, room int) int32 {
	object := c.temp()
	c.emit(opNew, uint8(t), object, int32(room), 0)
	return object
}

func (c *compiler) sequence(t Type, items []syntax.Expr) int32 {
	list := c.empty(t, len(items))
	for _, item := range items {
		c.put(list, item)
	}
	return list
}

// put adds an item to a list, or an entry to a dict.
func (c *compiler) put(object int32, item syntax.Expr) {
	busy := c.busy
	if entry, ok := item.(*syntax.DictEntry); ok {
		c.emit(opSetIndex, 0, object, c.value(entry.Key), c.value(entry.Value))
	} else {
		c.emit(opAppend, 0, object, c.value(item), 0)
	}
	c.busy = busy
}

func (c *compiler) comprehension(e *syntax.Comprehension) int32 {
	t := List
	if e.Curly {
		t = Dict
	}
	result := c.empty(t, 8)
	// Its variables belong to the function in hand, even where that is a lazy
	// argument, and are no part of the game's state afterwards.
	var own []*syntax.Ident
	for _, clause := range e.Clauses {
		if each, ok := clause.(*syntax.ForClause); ok {
			syntax.Walk(each.Vars, func(n syntax.Node) bool {
				if id, ok := n.(*syntax.Ident); ok && id.Binding != nil && id.Binding.(*resolve.Binding).First == id {
					if own = append(own, id); c.vars[id] == 0 {
						c.vars[id] = c.own()
					}
				}
				return true
			})
		}
	}
	c.clauses(result, e.Body, e.Clauses)
	for _, id := range own {
		delete(c.vars, id)
	}
	return result
}

func (c *compiler) clauses(result int32, body syntax.Expr, clauses []syntax.Node) {
	if len(clauses) == 0 {
		c.put(result, body)
		return
	}
	defer c.nest(position(clauses[0]))()
	switch clause := clauses[0].(type) {
	case *syntax.ForClause:
		c.forEach(clause.Vars, clause.X, func() { c.clauses(result, body, clauses[1:]) })
	case *syntax.IfClause:
		skip := c.jumpIf(clause.Cond, false)
		c.clauses(result, body, clauses[1:])
		c.land(skip...)
	}
}

func (c *compiler) either(condition syntax.Expr, then, otherwise func()) {
	skip := c.jumpIf(condition, false)
	then()
	end := c.emit(opJump, 0, 0, 0, 0)
	c.land(skip...)
	otherwise()
	c.land(end)
}

// truth sets a register to True or False.
func (c *compiler) truth(to int32, condition syntax.Expr) {
	c.either(condition, func() { c.emit(opCopy, 0, to, c.constant(True), 0) }, func() { c.emit(opCopy, 0, to, c.constant(False), 0) })
}

func (c *compiler) unary(to int32, e *syntax.UnaryExpr) {
	if e.Op == syntax.NOT {
		c.truth(to, e)
		return
	}
	c.operate(e.Op, to, c.constant(Make(Int, 0)), c.value(e.X), false)
}

func (c *compiler) binary(to int32, e *syntax.BinaryExpr) {
	if _, compares := comparisons[e.Op]; compares {
		c.truth(to, e)
		return
	}
	if e.Op != syntax.AND && e.Op != syntax.OR {
		c.operate(e.Op, to, c.value(e.X), c.value(e.Y), false)
		return
	}
	result := c.into(c.temp(), e.X)
	decided := c.emit(opIf, flag(e.Op == syntax.OR), result, 0, 0)
	c.into(result, e.Y)
	c.land(decided)
	c.emit(opCopy, 0, to, result, 0)
}

func (c *compiler) operate(op syntax.Token, to, x, y int32, inPlace bool) {
	switch op {
	case syntax.PLUS:
		c.emit(opAdd, flag(inPlace), to, x, y)
	case syntax.MINUS:
		c.emit(opSubtract, 0, to, x, y)
	case syntax.STAR, syntax.SLASHSLASH, syntax.PERCENT:
		c.emit(opArithmetic, uint8(op), to, x, y)
	case syntax.SLASH:
		c.fail("numbers are whole, so divide with //, which rounds down")
	default:
		c.fail("a game file has no %s. For conditions, write and, or and not", op)
	}
}

// comparisons says how each is made of the three that the machine has.
var comparisons = map[syntax.Token]struct {
	op               opcode
	swapped, negated bool
}{
	syntax.EQL: {op: opIfEqual}, syntax.NEQ: {op: opIfEqual, negated: true},
	syntax.IN: {op: opIfIn}, syntax.NOT_IN: {op: opIfIn, negated: true},
	syntax.LT: {op: opIfLess}, syntax.GE: {op: opIfLess, negated: true},
	syntax.GT: {op: opIfLess, swapped: true}, syntax.LE: {op: opIfLess, swapped: true, negated: true},
}

// jumpIf compiles a condition, and returns the jumps that are taken if its truth is when.
func (c *compiler) jumpIf(x syntax.Expr, when bool) []int32 {
	x = unwrap(x)
	defer c.nest(position(x))()
	defer func(busy int) { c.busy = busy }(c.busy)
	switch e := x.(type) {
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return c.jumpIf(e.X, !when)
		}
	case *syntax.BinaryExpr:
		if test, ok := comparisons[e.Op]; ok {
			a, b := c.value(e.X), c.value(e.Y)
			if test.swapped {
				a, b = b, a
			}
			return []int32{c.emit(test.op, flag(when != test.negated), a, b, 0)}
		}
		if e.Op == syntax.AND || e.Op == syntax.OR {
			decides := e.Op == syntax.OR // the truth of the left side that settles it
			first, second := c.jumpIf(e.X, decides), c.jumpIf(e.Y, when)
			if decides == when {
				return append(first, second...)
			}
			c.land(first...)
			return second
		}
	}
	condition := c.value(x)
	if c.start[condition] == True && !when { // as in while True
		return nil
	}
	return []int32{c.emit(opIf, flag(when), condition, 0, 0)}
}

func flag(b bool) uint8 {
	if b {
		return 1
	}
	return 0
}
