package gamefile

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/bluffsim/bluffsim/engine"
)

// An outline is what can be read off a file without running it.
type outline struct {
	rulesText  string
	sayings    []saying // of the calls of say
	endings    []string
	settles    bool // the file says when bluffs pay
	playDigest string
}

// A saying is one sentence that the file can say.
type saying struct {
	text    string
	seconds int
}

// plainEnding is that of a win or finish that names none.
const plainEnding = "win"

// wordsOnly lists, by function, the arguments that do not change how a game plays.
var wordsOnly = map[string][]string{
	"game": {"title", "help"}, "rule": {"help"}, "card": {"help"}, "metric": {"help"},
	"move": {"says", "seconds", "help"}, "say": {"text", "seconds"}, "tell": {"says"},
}

// checkLanguage comes before all else, since a later language may not compile.
func checkLanguage(tree *syntax.File) {
	for _, statement := range tree.Stmts {
		line, _ := statement.(*syntax.ExprStmt)
		if line == nil {
			continue
		}
		call, _ := line.X.(*syntax.CallExpr)
		if call == nil {
			continue
		}
		if name, _ := call.Fn.(*syntax.Ident); name == nil || name.Name != "game" {
			continue
		}
		version, ok := literal[int64](argument(call, "language", -1))
		switch {
		case !ok || version < 1:
			failAt(call, "game(...) must say which version of the language the file is in. Add language = %d", Language)
		case version > Language:
			failAt(call, "the file is in version %d of the language, and this program knows up to %d. Install a newer release", version, Language)
		}
		return
	}
	panic(&engine.Mistake{File: tree.Path, Line: 1, Text: `a game file begins with a line such as game("My Game", language = 1, seats = (2, 4))`})
}

func failAt(call *syntax.CallExpr, format string, args ...any) {
	panic(&engine.Mistake{File: call.Lparen.Filename(), Line: int(call.Lparen.Line), Text: fmt.Sprintf(format, args...)})
}

// argument returns the argument with a name or at a position, or nil.
func argument(call *syntax.CallExpr, name string, position int) syntax.Expr {
	for i, arg := range call.Args {
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			if named.X.(*syntax.Ident).Name == name {
				return named.Y
			}
		} else if i == position {
			return arg
		}
	}
	return nil
}

func literal[T any](x syntax.Node) (value T, ok bool) {
	if l, isLiteral := x.(*syntax.Literal); isLiteral {
		value, ok = l.Value.(T)
	}
	return value, ok
}

// builtinCalled returns the name of the language's function that a node calls, if it does.
func builtinCalled(node syntax.Node) (string, *syntax.CallExpr) {
	if call, ok := node.(*syntax.CallExpr); ok {
		if id, ok := call.Fn.(*syntax.Ident); ok && id.Binding.(*resolve.Binding).Scope == resolve.Predeclared {
			return id.Name, call
		}
	}
	return "", nil
}

// readOutline reads a file that has been compiled.
func readOutline(tree *syntax.File) (o outline) {
	if first, ok := tree.Stmts[0].(*syntax.ExprStmt); ok {
		o.rulesText, _ = literal[string](first.X)
	}
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch name, call := builtinCalled(node); name {
		case "say":
			o.addSaying(call, argument(call, "text", 0), len(call.Args)-1)
		case "tell":
			if says := argument(call, "says", 2); says != nil {
				o.addSaying(call, says, 1)
			}
		case "settle_bluffs":
			o.settles = true
		case "win":
			o.addEndings(call, argument(call, "ending", 1))
		case "finish":
			o.addEndings(call, argument(call, "ending", 0))
		}
		return true
	})
	o.endings, o.playDigest = append(o.endings, engine.MoveLimit), digestPlay(tree)
	return o
}

func (o *outline) addSaying(call *syntax.CallExpr, sentence syntax.Expr, values int) {
	text, ok := literal[string](sentence)
	if !ok {
		failAt(call, `say takes a text in quotes, with {} for each value after it: say("{} wins {} coins.", p, n)`)
	}
	said := saying{text: text}
	if given := argument(call, "seconds", -1); given != nil {
		seconds, ok := literal[int64](given)
		if !ok || seconds > maxSeconds {
			failAt(call, "seconds must be a plain number, up to %d", maxSeconds)
		}
		said.seconds, values = int(seconds), values-1
	}
	switch gaps := strings.Count(text, "{}"); {
	case gaps != values:
		failAt(call, "the text has {} %d times, and the values after it number %d", gaps, values)
	case values > maxSaid:
		failAt(call, "say takes at most %d values. Make two sentences of it", maxSaid)
	case !printable(text):
		failAt(call, "a sentence must be one line, with no control characters")
	}
	if at := slices.IndexFunc(o.sayings, func(s saying) bool { return s.text == text }); at < 0 {
		o.sayings = append(o.sayings, said)
	} else if o.sayings[at] != said {
		failAt(call, "this sentence is said elsewhere with other seconds")
	}
	if len(o.sayings) > maxSayings {
		failAt(call, "a file can say at most %d different sentences", maxSayings)
	}
}

// addEndings takes the texts in an argument, such as "a" if x else "b".
func (o *outline) addEndings(call *syntax.CallExpr, ending syntax.Expr) {
	name, ok := literal[string](ending)
	switch choice, either := ending.(*syntax.CondExpr); {
	case either:
		o.addEndings(call, choice.True)
		o.addEndings(call, choice.False)
		return
	case ending == nil:
		name = plainEnding
	case !ok:
		failAt(call, `the name of an ending must stand right here, in quotes, as in win(p, "bones"), and not in a variable`)
	case !endingName.MatchString(name) || name == engine.MoveLimit || name == "forfeit":
		failAt(call, `an ending is a name of small letters, digits and hyphens, such as "last-standing", and neither %q nor "forfeit"`, engine.MoveLimit)
	}
	if !slices.Contains(o.endings, name) {
		o.endings = append(o.endings, name)
	}
	if len(o.endings) > maxEndings {
		failAt(call, "a game can have at most %d endings", maxEndings)
	}
}

// digestPlay hashes a file without its comments, its layout and its words.
func digestPlay(tree *syntax.File) string {
	hash, words := sha256.New(), map[syntax.Node]bool{}
	syntax.Walk(tree, func(node syntax.Node) bool {
		if words[node] {
			return false
		}
		fmt.Fprintf(hash, "%T ", node) // nil closes a node
		switch n := node.(type) {
		case *syntax.File:
			markDocs(words, n.Stmts)
		case *syntax.DefStmt:
			markDocs(words, n.Body)
			fmt.Fprint(hash, len(n.Params))
		case *syntax.CallExpr:
			markWords(words, n)
		case *syntax.Ident:
			fmt.Fprintf(hash, "%q", n.Name)
		case *syntax.Literal:
			fmt.Fprintf(hash, "%#v", n.Value)
		case *syntax.BinaryExpr:
			fmt.Fprint(hash, n.Op)
		case *syntax.UnaryExpr:
			fmt.Fprint(hash, n.Op)
		case *syntax.AssignStmt:
			fmt.Fprint(hash, n.Op)
		case *syntax.BranchStmt:
			fmt.Fprint(hash, n.Token)
		case *syntax.IfStmt:
			fmt.Fprint(hash, len(n.True))
		case *syntax.SliceExpr:
			fmt.Fprint(hash, n.Lo == nil, n.Hi == nil)
		}
		return true
	})
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// markDocs marks the statements that are only a text.
func markDocs(words map[syntax.Node]bool, statements []syntax.Stmt) {
	for _, statement := range statements {
		if line, ok := statement.(*syntax.ExprStmt); ok {
			_, words[line] = line.X.(*syntax.Literal)
		}
	}
}

// markWords marks the arguments that are only words. One that is worked out stays,
// as that could do anything.
func markWords(words map[syntax.Node]bool, call *syntax.CallExpr) {
	function, _ := builtinCalled(call)
	for i, arg := range call.Args {
		name, value := "", arg
		if named, ok := arg.(*syntax.BinaryExpr); ok && named.Op == syntax.EQ {
			name, value = named.X.(*syntax.Ident).Name, named.Y
		} else if i == 0 {
			name = map[string]string{"game": "title", "say": "text"}[function]
		}
		if _, plain := value.(*syntax.Literal); plain && slices.Contains(wordsOnly[function], name) {
			words[arg] = true
		}
	}
}
