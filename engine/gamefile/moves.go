package gamefile

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// A move is a verb, which may take one value.
type move struct {
	verb       string
	takes      vm.Type // Int, Seat, Card for a card or number, or nothing
	says, help string
	seconds    int
	bluff      vm.Value // a function, or Unset
	line       int
}

// nothing is what a move without a value takes.
const nothing = vm.Atom

const defaultSeconds = 4

var placeholders = map[string]vm.Type{"NUMBER": vm.Int, "SEAT": vm.Seat, "CARD": vm.Card}

// encode makes an engine.Move of a move's index and its value, which is Unset if it takes none.
func encode(move int, value vm.Value) engine.Move {
	return engine.Move(move)<<32 | engine.Move(uint32(value))
}

func decodeMove(m engine.Move) (move int, value vm.Value) { return int(m >> 32), vm.Value(m) }

func (s *state) declareMove(a []vm.Value) vm.Value {
	b, words := s.book, strings.Fields(s.text(a[0], "a move's notation"))
	m := move{says: s.text(a[1], "says"), seconds: s.Option(a[2], defaultSeconds, "seconds"), help: s.text(a[4], "help"), line: s.Line()}
	if n := len(words); n > 1 && placeholders[words[n-1]] != nothing {
		m.takes, words = placeholders[words[n-1]], words[:n-1]
	}
	m.verb = strings.Join(words, " ")
	rest := strings.NewReplacer("{seat}", "", "{value}", "").Replace(m.says)
	switch {
	case m.verb == "" || len(m.verb) > 40 || m.verb != strings.ToLower(m.verb):
		s.Fail(`a move is written in small letters, and may end in one NUMBER, SEAT or CARD: "pass", "bet NUMBER". Make two moves of one that takes two values`)
	case m.takes != nothing && (m.verb == "deal" || m.verb == "roll"):
		s.Fail(`every game has the moves "deal CARD" and "roll NUMBER", which chance makes. Give this one another word`)
	case m.seconds < 0 || m.seconds > maxSeconds:
		s.Fail("seconds must be from 0 to %d", maxSeconds)
	case strings.ContainsAny(rest, "{}") || m.takes == nothing && strings.Contains(m.says, "{value}"):
		s.Fail(`says can hold {seat} and, if the move takes one, {value}: "{seat} bets {value}."`)
	}
	if a[3].Given() {
		m.bluff = s.function(a[3], "bluff")
	}
	s.enter("move", m.verb+map[bool]string{true: " ..."}[m.takes != nothing], maxMoves, m.takes, m.bluff != vm.Unset)
	b.moves = append(b.moves, m)
	return vm.Make(vm.Move, len(b.moves)-1)
}

func (s *state) function(v vm.Value, what string) vm.Value {
	if v.Type() != vm.Closure {
		s.Need(v, vm.Func, what)
	}
	return v
}

func (b *book) addBuiltinMoves() {
	b.deal, b.roll = len(b.moves), len(b.moves)+1
	b.moves = append(b.moves, move{verb: "deal", takes: vm.Card, seconds: 1}, move{verb: "roll", takes: vm.Int, seconds: 1})
}

// checkNotation refuses two moves that could be written alike.
func (b *book) checkNotation() {
	for i, m := range b.moves {
		values := []vm.Value{vm.Unset}
		if m.takes != nothing {
			values = nil
			for card := range b.cards {
				values = append(values, vm.Make(vm.Card, card))
			}
		}
		for _, v := range values {
			if !m.allows(v) {
				continue
			}
			text := b.Format(encode(i, v))
			for j, other := range b.moves {
				if _, ok := b.readValue(other, text); ok && i != j {
					panic(&engine.Mistake{File: b.program.File, Line: max(m.line, other.line), Text: fmt.Sprintf("%q could be either of two moves. Give one of them other words", text)})
				}
			}
		}
	}
}

func (m *move) allows(v vm.Value) bool {
	return v.Type() == m.takes && (m.takes != nothing || v == vm.Unset) || m.takes == vm.Card && v.Type() == vm.Int
}

// word writes a move's value.
func (b *book) word(v vm.Value) string {
	switch v.Type() {
	case vm.Card:
		return b.cards[v.N()].name
	case vm.Seat:
		return strconv.Itoa(v.N() + 1)
	}
	return strconv.Itoa(v.N())
}

func (b *book) Format(m engine.Move) string {
	i, v := decodeMove(m)
	switch {
	case i >= len(b.moves) || !b.moves[i].allows(v) || v.Type() == vm.Card && uint(v.N()) >= uint(len(b.cards)):
		return fmt.Sprintf("unknown move %#x", uint64(m))
	case v == vm.Unset:
		return b.moves[i].verb
	}
	return b.moves[i].verb + " " + strings.ToLower(b.word(v))
}

// readValue returns the value with which a move is written as text, if it can be.
func (b *book) readValue(m move, text string) (vm.Value, bool) {
	word, starts := strings.CutPrefix(text, m.verb+" ")
	if m.takes == nothing || !starts {
		return vm.Unset, m.takes == nothing && text == m.verb
	}
	if n, err := strconv.Atoi(word); err == nil && m.takes == vm.Seat {
		return vm.Make(vm.Seat, n-1), n >= 1 && n <= engine.MaxSeats
	} else if err == nil {
		return vm.Make(vm.Int, n), n >= -vm.MaxInt && n <= vm.MaxInt
	}
	for i, c := range b.cards {
		if m.takes == vm.Card && strings.ToLower(c.name) == word {
			return vm.Make(vm.Card, i), true
		}
	}
	return vm.Unset, false
}

func (b *book) Parse(text string) (engine.Move, error) {
	var verbs []string
	var wrong error
	for i, m := range b.moves {
		if v, ok := b.readValue(m, text); ok {
			return encode(i, v), nil
		}
		if rest, starts := strings.CutPrefix(text+" ", m.verb+" "); starts {
			takes := map[vm.Type]string{vm.Atom: "nothing after it", vm.Int: "a whole number", vm.Seat: "a seat's number", vm.Card: "a card of this game"}
			wrong = fmt.Errorf("%s takes %s, not %s", m.verb, takes[m.takes], usage.Quote(strings.TrimSpace(rest)))
		}
		verbs = append(verbs, m.verb)
	}
	first, _, _ := strings.Cut(text, " ")
	return 0, cmp.Or(wrong, usage.Unknown("move", first, "", verbs))
}
