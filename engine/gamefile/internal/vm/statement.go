package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// A loop holds the jumps out of it, and where it starts again.
type loop struct {
	top    int32
	breaks []int32
}

// block returns the registers of the variables that it is sure to have set.
func (c *compiler) block(statements []syntax.Stmt) (set []int32) {
	sure := len(c.sure)
	for _, s := range statements {
		busy := c.busy
		c.statement(s)
		c.busy = busy
	}
	set, c.sure = slices.Clone(c.sure[sure:]), c.sure[:sure]
	return set
}

func (c *compiler) statement(statement syntax.Stmt) {
	defer c.nest(position(statement))()
	if c.traced && c.outer != nil {
		c.emit(opVisit, 0, int32(len(c.Statements)), 0, 0)
		c.Statements = append(c.Statements, Statement{Line: int(c.line)})
	}
	c.calls = c.mayCall(statement)
	switch s := statement.(type) {
	case *syntax.ExprStmt:
		c.expressionStatement(s.X)
	case *syntax.AssignStmt:
		if s.Op == syntax.EQ {
			c.assignment(s.LHS, s.RHS)
		} else {
			c.update(s)
		}
	case *syntax.IfStmt:
		c.ifStatement(s)
	case *syntax.WhileStmt:
		c.repeat(func() { c.loop.breaks = c.jumpIf(s.Cond, false); c.block(s.Body) })
	case *syntax.ForStmt:
		c.forEach(s.Vars, s.X, func() { c.block(s.Body) })
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			c.loop.breaks = append(c.loop.breaks, c.emit(opJump, 0, 0, 0, 0))
		case syntax.CONTINUE:
			c.emit(opLoop, 0, 0, 0, c.loop.top)
		}
	case *syntax.ReturnStmt:
		result := c.constant(None)
		if s.Result != nil {
			result = c.value(s.Result)
		}
		c.emit(opReturn, 0, result, c.index, 0)
	case *syntax.DefStmt:
		index, ok := c.defs[s.Name.Name]
		if !ok || s.Name.Binding.(*resolve.Binding).First != s.Name || c.outer != nil {
			index = c.newFunction(s.Name.Name, s.Params)
		}
		c.assign(s.Name, c.function(index, s.Function.(*resolve.Function), false))
	case *syntax.LoadStmt:
		c.fail("a game is one file, and cannot load another")
	}
}

func (c *compiler) ifStatement(s *syntax.IfStmt) {
	otherwise := c.jumpIf(s.Cond, false)
	set := c.block(s.True)
	if len(s.False) > 0 {
		end := c.emit(opJump, 0, 0, 0, 0)
		c.land(otherwise...)
		for _, register := range c.block(s.False) {
			if slices.Contains(set, register) {
				c.sure = append(c.sure, register)
			}
		}
		otherwise = []int32{end}
	}
	c.land(otherwise...)
}

// position returns where to blame a node. Unlike syntax.Start, it does not walk
// down a long sum.
func position(node syntax.Node) syntax.Position {
	switch n := node.(type) {
	case *syntax.BinaryExpr:
		return n.OpPos
	case *syntax.CallExpr:
		return n.Lparen
	case *syntax.IndexExpr:
		return n.Lbrack
	case *syntax.DotExpr:
		return n.Dot
	}
	return syntax.Start(node)
}

func (c *compiler) expressionStatement(x syntax.Expr) {
	switch e := x.(type) {
	case *syntax.Literal: // such as the rules in words
	case *syntax.CallExpr:
		c.call(e, spareRegister)
	case *syntax.Ident:
		c.fail("this line does nothing. To call a function, write %s()", e.Name)
	case *syntax.BinaryExpr:
		if e.Op == syntax.EQL {
			c.fail("this line compares and does nothing. To set a value, write a single =")
		}
		c.value(x)
	default:
		c.value(x)
	}
}

// repeat compiles a loop around body.
func (c *compiler) repeat(body func()) {
	outer := c.loop
	c.loop = &loop{top: c.here()}
	body()
	c.emit(opLoop, 0, 0, 0, c.loop.top)
	c.land(c.loop.breaks...)
	c.loop = outer
}

func (c *compiler) forEach(target, items syntax.Expr, body func()) {
	list, sure := c.value(items), len(c.sure)
	state := c.own() // and the two after it
	c.own()
	c.own()
	c.emit(opIterate, 0, state, list, 0)
	c.repeat(func() {
		item := c.destination(target)
		c.loop.breaks = []int32{c.emit(opNext, 0, item, state, 0)}
		c.assign(target, item)
		body()
	})
	c.sure = c.sure[:sure]
}

// destination returns a register in which to put what target will be set to.
func (c *compiler) destination(target syntax.Expr) int32 {
	if id, ok := target.(*syntax.Ident); ok {
		return c.variable(id)
	}
	return c.temp()
}

func (c *compiler) assignment(target, x syntax.Expr) {
	// As in "a, b = b, a", which needs no tuple.
	names, several := target.(*syntax.TupleExpr)
	values, listed := x.(*syntax.TupleExpr)
	if _, field := target.(*syntax.DotExpr); field {
		c.assign(target, c.value(x))
		return
	}
	if !several || !listed || len(names.List) != len(values.List) {
		c.assign(target, c.into(c.destination(target), x))
		return
	}
	var registers []int32
	for _, value := range values.List {
		register := c.value(value)
		if slices.ContainsFunc(names.List, func(name syntax.Expr) bool { return c.maySet(name, register) }) {
			register = c.into(c.temp(), value)
		}
		registers = append(registers, register)
	}
	for i, name := range names.List {
		c.assign(name, registers[i])
	}
}

// maySet reports whether setting a target could change a register.
func (c *compiler) maySet(target syntax.Expr, register int32) bool {
	switch t := target.(type) {
	case *syntax.Ident:
		return c.variable(t) == register
	case *syntax.IndexExpr:
		return false
	case *syntax.DotExpr:
		return c.variables[t.Name.Name] == register
	}
	return !slices.Contains(c.temps, register)
}

// assign sets a name, an item, a field or several of them from a register.
func (c *compiler) assign(target syntax.Expr, from int32) {
	switch t := target.(type) {
	case *syntax.Ident:
		binding, register := t.Binding.(*resolve.Binding), c.variable(t)
		if _, isDef := c.defs[t.Name]; isDef && binding.Scope == resolve.Global && binding.First != t {
			c.fail("%s is the function of line %d. Give one of them another name", t.Name, binding.First.NamePos.Line)
		}
		if c.declarationOf(t).Type != Atom && binding.First != t {
			c.fail("%s is declared on line %d. Give one of them another name", t.Name, binding.First.NamePos.Line)
		}
		if c.frozen[binding.First] {
			c.fail("%s cannot change here, as an inner function above has kept its value. Pass it to that function as an argument", t.Name)
		}
		if register != from {
			c.emit(opCopy, 0, register, from, 0)
		}
		if !slices.Contains(c.sure, register) {
			c.sure = append(c.sure, register)
		}
	case *syntax.IndexExpr:
		c.emit(opSetIndex, 0, c.value(t.X), c.value(t.Y), from)
	case *syntax.DotExpr:
		if register, ok := c.field(t); ok {
			c.emit(opStore, 0, register, from, 0)
		} else {
			c.emit(opSetField, 0, c.value(t.X), c.name(t.Name), from)
		}
	case *syntax.ParenExpr:
		c.assign(t.X, from)
	case *syntax.TupleExpr:
		c.assignEach(t.List, from)
	case *syntax.ListExpr:
		c.assignEach(t.List, from)
	}
}

func (c *compiler) assignEach(targets []syntax.Expr, from int32) {
	items := c.temp()
	c.emit(opUnpack, 0, items, from, int32(len(targets)))
	for i, target := range targets {
		item := c.destination(target)
		c.emit(opItem, 0, item, items, int32(i))
		c.assign(target, item)
	}
}

// update compiles += and its like, which work out their target only once.
func (c *compiler) update(s *syntax.AssignStmt) {
	op := s.Op - syntax.PLUS_EQ + syntax.PLUS
	if _, ok := c.field(s.LHS); ok {
		v := c.temp()
		c.operate(op, v, c.value(s.LHS), c.value(s.RHS), true)
		c.assign(s.LHS, v)
		return
	}
	switch t := unwrap(s.LHS).(type) {
	case *syntax.Ident:
		v := c.value(t)
		c.operate(op, v, v, c.value(s.RHS), true)
		c.assign(t, v)
	case *syntax.IndexExpr:
		x, i, v := c.value(t.X), c.value(t.Y), c.temp()
		c.emit(opIndex, 0, v, x, i)
		c.operate(op, v, v, c.value(s.RHS), true)
		c.emit(opSetIndex, 0, x, i, v)
	case *syntax.DotExpr:
		x, v := c.value(t.X), c.temp()
		c.emit(opField, 0, v, x, c.name(t.Name))
		c.operate(op, v, v, c.value(s.RHS), true)
		c.emit(opSetField, 0, x, c.name(t.Name), v)
	}
}

func unwrap(x syntax.Expr) syntax.Expr {
	for {
		inner, ok := x.(*syntax.ParenExpr)
		if !ok {
			return x
		}
		x = inner.X
	}
}
