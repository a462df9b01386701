package vm

import (
	"fmt"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/bluffsim/bluffsim/engine"
)

// pause stops the machine, and returns its argument afterwards.
var pause = Native{Name: "pause", Params: "value", Call: func(m *Machine, a []Value) Value {
	m.Acts("pause")
	m.Stop()
	return a[0]
}}

// ours runs main, and at each pause goes on in a tidied copy of the machine.
func ours(source string) (result string, err error) {
	defer engine.Catch(&err)
	var held Value
	keep := Native{Name: "keep", Params: "value", Call: func(m *Machine, a []Value) Value { result = m.Show(m.Of(List, a[0])); return None }}
	stop := pause
	stop.Call = func(m *Machine, a []Value) Value {
		m.regs[m.globals["held"]], held = a[0], pause.Call(m, a)
		return held
	}
	m := NewMachine(Compile(Parse("test.star", source+"\nheld = 0\ndef start():\n  keep(main())\n"), []Native{stop, keep}, nil, false), nil)
	m.Declare()
	for m.Seal(m.Global("start")); m.Run(); {
		next := new(Machine)
		next.CopyFrom(m)
		m = next
		m.collect()
		m.Return(m.Global("held"))
	}
	return result, nil
}

func stock(source string) (string, error) {
	same := starlark.NewBuiltin("pause", func(_ *starlark.Thread, _ *starlark.Builtin, a starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
		return a[0], nil
	})
	// Stock Starlark has no sum, and its range is no list.
	const extra = "def sum(xs):\n  t = 0\n  for x in xs: t += x\n  return t\n"
	thread := new(starlark.Thread)
	thread.SetMaxExecutionSteps(1e6)
	globals, err := starlark.ExecFileOptions(&syntax.FileOptions{While: true, TopLevelControl: true, GlobalReassign: true},
		thread, "test.star", extra+source, starlark.StringDict{"pause": same})
	if err != nil {
		return "", err
	}
	v, err := starlark.Call(thread, globals["main"], nil, nil)
	if err != nil {
		return "", err
	}
	return strings.ReplaceAll(starlark.NewList([]starlark.Value{v}).String(), ",)", ")"), nil
}

// agree reports whether both got a result.
func agree(t *testing.T, source string) bool {
	t.Helper()
	got, ourErr := ours(source)
	want, stockErr := stock(source)
	if ourErr != nil && strings.Contains(ourErr.Error(), "limit") {
		return false
	}
	if got != want || (ourErr == nil) != (stockErr == nil) {
		t.Fatalf("%s\nwe get %s, %v\nStarlark gets %s, %v", source, got, ourErr, want, stockErr)
	}
	return ourErr == nil
}

func TestAgreesWithStarlark(t *testing.T) {
	for _, body := range []string{
		"return [7 // 2, -7 // 2, 7 // -2, 7 % 3, -7 % 3, 7 % -3, -(2 * 3), +4, abs(-2), int(True)]",
		"return [0 or 5, 1 and [], None or 0, not [], not 3, 1 if [] else 2, bool(()), True > False]",
		"a = [1, 2]; b = a; b += [3]; c = a + [4]; c[-1] = pause(9); return a, b, c, a == b, a < c",
		"a, (b, c) = 1, [2, 3]; a, b = b, a; [d] = (4,); return a, b, c, d",
		"d = {1: 2, (1, 2): 'x'}; d[3] = 4; d[1] += 5; d.pop(3); return d.pop(7, 8), d, d.get(9), d.get(9, 1), d.keys(), d.values(), d.items(), 1 in d, d == {(1, 2): 'x', 1: 7}",
		"return {x: [y for y in range(x) if y % 2] for x in range(5) if x != 2 for z in (1, 2)}",
		"a = [3, 1, 2]; a.insert(-1, 7); a.extend(a); a.remove(1); return a.pop(), a.pop(0), a.index(2), a, a[::-2], a[1:-1], a[9:]",
		"return sorted([(2, 'b'), (1, 'z'), (2, 'a')]), sorted([3, 1, 2, 5], key = lambda x: x % 2, reverse = True), reversed([1, 2])",
		"n = 3; return max([1, 4, 7], key = lambda x: x % n), min(3, 1, 2), max([[1], [1, 2]], key = len), any([0, 1]), all([])",
		"return enumerate(['a', 'b'], 1), zip([1, 2, 3], (4, 5)), tuple([1, 2]), list(range(9, 0, -4)), [0] * 3, 2 * (1, 2)",
		"return add(1), add(1, 3), add(b = 1, a = 2), [add][0](5), ADDERS[0](1), pause(ADDERS[1])(1), NAME, 'b' in NAME",
		"return [f() for f in [lambda k = k: k for k in [1, 2, 3]]], (lambda a, b = 5: a - b)(1), PERCENT",
		"k = 2\n  def times(x):\n    return pause(x * k)\n  return [times(i) for i in range(3)]",
		"x = 1; x = [x, x]; y = 0; y = y or y + 2; y = 3 if y < 0 else y * y; return x, y",
		"a = [1]; b = [a, a]; pause(0); b[0].append(2); return b",
		"if False:\n    x = 1\n  return x == 1",
		"a = [1, 2]\n  for x in a:\n    a.append(x)",
		"return main()",
		"return {[1]: 2}",
		"a, b = [1]",
		"LIST.append(1)",
	} {
		agree(t, `
def add(a, b = 10):
  return a * 100 + b
def adder(n):
  return lambda x: x + n
ADDERS, LIST = [adder(1), adder(2)], []
PERCENT = "%d%%d" % 5
NAME = "%s-%d" % ("a", 1) + str(2) + "b"
def main():
  `+body)
	}
}

// A writer makes up programs.
type writer struct {
	*engine.Rand
	strings.Builder
}

// fill replaces each N, L and C in a form with a number, a list and a condition.
func (w *writer) fill(depth int, forms ...string) string {
	const leaves = 3 // each kind's first forms
	form := forms[w.Below(len(forms))]
	if depth <= 0 {
		form = forms[w.Below(leaves)]
	}
	var text strings.Builder
	for _, r := range form {
		switch r {
		case 'N':
			text.WriteString(w.fill(depth-1, "x", "y", fmt.Sprint(w.Below(7)-2), "(N + N)", "(N - N)", "(N * N)", "(N // 3)", "(N % 4)", "(-N)", "(N if C else N)",
				"(N or N)", "(N and N)", "len(L)", "sum(L)", "max(L + [N])", "(L + [0])[N % 1 - 1]", "pause(N)", "f(N, L)", "d.get(N, N)"))
		case 'L':
			text.WriteString(w.fill(depth-1, "a", "b", "[]", "[N, N]", "(L + L)", "L[N:N]", "list(range(N % 5))", "[N for x in L[:4] if C]", "sorted(L)",
				"sorted(L, key = lambda v: v * y % 3)", "pause(L)", "(L if C else L)", "(L or L)", "d.values()"))
		case 'C':
			text.WriteString(w.fill(depth-1, "x", "a", "x < y", "N < N", "N >= N", "N != N", "L == L", "L <= L", "N in L", "N not in d", "(not C)", "(C and C)", "(C or C)"))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (w *writer) block(indent string, inLoop bool) {
	for range 1 + w.Below(4) {
		forms := []string{"x = N", "y += N", "x, y = N, N", "a = L", "b = L", "a.append(N)", "b += L[:3]", "d[N] = N", "a, b = b, a"}
		if len(indent) < 7 {
			forms = append(forms, "if C:", "if C:", "for y in L[:3]:")
		}
		if inLoop {
			forms = append(forms, "if C: break", "if C: continue")
		}
		line := w.fill(3, forms...)
		if fmt.Fprintln(w, indent+line); strings.HasSuffix(line, ":") {
			w.block(indent+"  ", inLoop || strings.HasPrefix(line, "for"))
			if strings.HasPrefix(line, "if") && w.Below(2) == 0 {
				fmt.Fprintln(w, indent+"else:")
				w.block(indent+"  ", inLoop)
			}
		}
	}
}

func randomProgram(seed uint64) string {
	w := &writer{Rand: engine.NewRand(seed)}
	w.WriteString("def f(n, items):\n  while n > 3:\n    n = pause(n // 2)\n  return n + len(items)\ndef main():\n  x, y, a, b, d = 1, 2, [3, 1], [], {}\n")
	w.block("  ", false)
	w.block("  ", false)
	return w.String() + "  return x, y, a, b, d\n"
}

func TestRandomProgramsAgreeWithStarlark(t *testing.T) {
	const programs = 500
	ran := 0
	for seed := range uint64(programs) {
		if agree(t, randomProgram(seed)) {
			ran++
		}
	}
	if ran < programs*9/10 {
		t.Errorf("only %d of %d programs ran to their end", ran, programs)
	}
}

func FuzzAgreesWithStarlark(f *testing.F) {
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) { agree(t, randomProgram(seed)) })
}
