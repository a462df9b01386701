package vm

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// This file finds the names of the top level that are sure to hold a function, a
// record or a move. Code that uses them need not look that up in play.

// findDefs makes ready the functions of the top level, so that a call can come
// before its function.
func (c *compiler) findDefs(file *syntax.File) {
	for _, statement := range file.Stmts {
		if def, ok := statement.(*syntax.DefStmt); ok {
			c.line = def.Def.Line
			if first := def.Name.Binding.(*resolve.Binding).First; first != def.Name {
				c.fail("%s is already defined on line %d. Give one of them another name", def.Name.Name, first.NamePos.Line)
			}
			c.defs[def.Name.Name] = c.newFunction(def.Name.Name, def.Params)
		}
	}
}

// findDeclarations notes each line such as table = shared(pot = 0).
func (c *compiler) findDeclarations(file *syntax.File) {
	for _, statement := range file.Stmts {
		s, ok := statement.(*syntax.AssignStmt)
		if !ok || s.Op != syntax.EQ {
			continue
		}
		name, named := s.LHS.(*syntax.Ident)
		call, called := s.RHS.(*syntax.CallExpr)
		if !named || !called || name.Binding.(*resolve.Binding).First != name {
			continue
		}
		if native := c.nativeNamed(call.Fn); native != nil && native.Declares != Atom {
			d := declaration{Type: native.Declares}
			for _, arg := range call.Args {
				field, _ := c.argument(arg)
				d.fields = append(d.fields, field)
			}
			c.declared[name.Name] = d
		}
	}
}

// nativeNamed returns the native function that x names, or nil.
func (c *compiler) nativeNamed(x syntax.Expr) *Native {
	if id, ok := x.(*syntax.Ident); ok && id.Binding.(*resolve.Binding).Scope == resolve.Predeclared && c.known[id.Name] >= 0 {
		return c.natives[c.known[id.Name]]
	}
	return nil
}

// declarationOf returns the zero declaration unless x is a name that has one.
func (c *compiler) declarationOf(x syntax.Expr) declaration {
	if id, ok := x.(*syntax.Ident); ok && id.Binding.(*resolve.Binding).Scope == resolve.Global {
		return c.declared[id.Name]
	}
	return declaration{}
}

// field returns the register of x if that is a field of a declared record.
func (c *compiler) field(x syntax.Expr) (register int32, ok bool) {
	dot, ok := unwrap(x).(*syntax.DotExpr)
	if !ok {
		return 0, false
	}
	if d := c.declarationOf(dot.X); d.Type != Record || !slices.Contains(d.fields, dot.Name.Name) {
		return 0, false
	}
	c.value(dot.X) // it must have been declared
	return c.named(c.variables, dot.Name.Name), true
}

// mayCall reports whether a statement, apart from the blocks below it, may call a
// function of the file. That could change a field while an expression holds its register.
func (c *compiler) mayCall(statement syntax.Stmt) (calls bool) {
	syntax.Walk(statement, func(n syntax.Node) bool {
		if call, ok := n.(*syntax.CallExpr); ok && c.nativeNamed(call.Fn) == nil && c.declarationOf(call.Fn).Type != Move {
			calls = true
		}
		_, below := n.(syntax.Stmt)
		return !below || n == statement
	})
	return calls
}
