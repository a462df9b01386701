package gamefile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/engine"
)

// oddCalls writes a file that calls the language's functions with arguments of
// every sort, in play and outside it.
func oddCalls(start string, r *engine.Rand) string {
	pick := func(words string) string { all := strings.Split(words, "|"); return all[r.Below(len(all))] }
	names := "len|range|min|max|sum|sorted|reversed|any|abs|str|list|enumerate|zip|BET|LAY|[1, 2].pop|[1].insert|{1: 2}.get|{1: 2}.pop|table.seen.append"
	for _, native := range slices.Concat(declarations, actions, actions) {
		names += "|" + native.Name
	}
	var value func(depth int) string
	call := func(depth int) string {
		var args []string
		for range r.Below(4) {
			args = append(args, value(depth))
		}
		if r.Below(4) == 0 {
			args = append(args, pick("to|to|allow|key|count|top|sides|move|stack|bluff|per|choices")+" = "+value(depth))
		}
		return pick(names) + "(" + strings.Join(args, ", ") + ")"
	}
	value = func(depth int) string {
		switch n := r.Below(12); {
		case depth > 0 && n == 0:
			return call(depth - 1)
		case depth > 0 && n == 1:
			return fmt.Sprintf(pick("[%s, %s]|(%s + %s)|(%s * %s)|(%s)[%s]|(%s in %s)|(%s == %s)|{%s: %s}|(%s < %s)|(%s)[:%s]"), value(depth-1), value(depth-1))
		case n < 7:
			return pick("p|deck|hand[p]|hand[left(p)]|pile[p]|bottom(pile[p])|open|1|2|ACE")
		}
		return pick(`0|-1|99999999|None|True|"x"|"x NUMBER"|"{}"|[]|[1, 2]|{}|hand|coins|table|PASS|BET|LAY|BET([1, 2])|LAY(hand[p], to = pile[p])|LAY(open)|` +
			`BET([3, 4], to = hand[p])|CHANCE|EVERYONE|DECK|OWNER|deal|len|left|(lambda a: a)|(lambda a, b: b)|(lambda a, b: ACE in hand[a])|score`)
	}
	top := "pass"
	if r.Below(5) == 0 {
		top = call(1)
	}
	return fmt.Sprintf(`%s
open = zone("open", EVERYONE, shared = True)
p = seat(1)
%s
def play():
    p = deal()
    add(pile[p], [1, 2, 3])
    shuffle(pile[p])
    add(open, [ACE, 2])
    for p in seats():
        %s
        choose(p, PASS, LAY(hand[p], to = deck))
    finish()
`, start, top, pick("|||table.pot = |coins[p] = ")+call(2))
}

func tryOddCalls(t *testing.T, start string, seed uint64) (played bool) {
	source := oddCalls(start, engine.NewRand(seed))
	defer func() {
		if r := recover(); r != nil {
			t.Fatalf("%v\n%s", r, source[len(start):])
		}
	}()
	spec, err := Compile("game.star", []byte(source))
	if err == nil {
		err = playAround(spec, 40)
	}
	if err != nil && (!errors.As(err, new(*engine.Mistake)) || strings.Contains(err.Error(), "%!") || strings.Contains(err.Error(), "could find no")) {
		t.Fatalf("%v\n%s", err, source[len(start):])
	}
	return err == nil
}

func commonStart(t testing.TB) string {
	start, _, _ := strings.Cut(read(t, "testdata/mistakes.txt"), "\n---\n")
	return start
}

func TestOddCallsAreOnlyMistakes(t *testing.T) {
	start, played := commonStart(t), 0
	for seed := range uint64(1000) {
		played += bit(tryOddCalls(t, start, seed))
	}
	if played < 20 {
		t.Errorf("only %d files could be played", played)
	}
}

func FuzzOddCalls(f *testing.F) {
	start := commonStart(f)
	f.Add(uint64(1))
	f.Fuzz(func(t *testing.T, seed uint64) { tryOddCalls(t, start, seed) })
}
