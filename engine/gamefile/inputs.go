package gamefile

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/internal/feature"
)

// inputsRevision goes up with any change to the inputs, the slots or the survey,
// and users' networks for the old ones must then go on playing.
const inputsRevision = 1

// inputs lays out what a network gets of a file's game. A file has no types, so a
// survey of random games finds out what each input can hold, and only that gets entries.
type inputs struct {
	engine.Description
	all []*input

	rules, shared, locals []*input
	held                  []*input // by variable: how many the viewer has of the card or number in it
	registers             []int    // of the locals
	playing, round        *input
	zones                 []zoneInputs // by kind; only those of shared kinds are used
	latest                [latestMoves]struct{ seat, move, value *input }
	asked                 []askedInputs // by move
	seats                 []seatInputs  // from the viewer on
	slots                 []slots       // by move
}

type seatInputs struct {
	sittingOut, score, lead, owns, shows *input
	variables                            []*input
	zones                                []zoneInputs
	moves                                []struct{ times, value, rate *input }
}

type zoneInputs struct {
	size, cards *input
	top         [3]*input
	secret      *input // what it holds, where the viewer does not see that
	secretTop   *input
}

type askedInputs struct{ options, lowest, highest, lowBluffs, highBluffs *input }

// An input is one thing that a network is told, such as a variable.
type input struct {
	name   string
	secret bool
	amount bool       // its number also comes as a share of its largest
	fine   bool       // its small numbers each get a mark
	number code       // where it is a number
	marks  []int      // between which that is placed, from its lowest to its highest
	has    [16][]code // by type and index: how many of a card, seat and so on it holds
}

// A code is the entries of one count, which the survey saw between low and high.
type code struct {
	low, high int
	first     int // 0 if it has no entry. Else its own is first-1, and any others follow from first on
}

const (
	fineUpTo    = 40
	mostCounted = 128 // the numbers below this are told apart in a zone or list
)

// marksOf returns marks that grow by half each, since training takes time in the
// square of the entries that are in use.
func marksOf(c *code, fine bool) []int {
	marks := []int{0}
	for mark := 0; mark < max(c.high, -c.low); {
		next := max(mark+1, mark*3/2)
		if fine && mark < fineUpTo {
			next = mark + 1
		}
		if mark < c.high {
			marks = append(marks, next)
		}
		if mark < -c.low {
			marks = slices.Insert(marks, 0, -next)
		}
		mark = next
	}
	return marks
}

func (in *inputs) add(name ...any) *input {
	in.all = append(in.all, &input{name: fmt.Sprint(name...)})
	return in.all[len(in.all)-1]
}

func (in *inputs) addZone(name string) (z zoneInputs) {
	z.size, z.cards, z.secret, z.secretTop = in.add(name, ".size"), in.add(name), in.add(name), in.add(name, ".top")
	z.secret.secret, z.secretTop.secret = true, true
	for i := range z.top {
		z.top[i] = in.add(name, ".top", i+1)
	}
	return z
}

func newInputs(b *book) *inputs {
	in := new(inputs)
	in.playing, in.round = in.add("playing"), in.add("round")
	for _, p := range b.params {
		in.rules = append(in.rules, in.add("rule.", p.Name))
		in.rules[len(in.rules)-1].amount = true
	}
	for _, v := range b.variables {
		in.shared = append(in.shared, in.add("table.", v.name))
		at := in.shared[len(in.shared)-1]
		at.fine, at.amount, in.held = true, true, append(in.held, in.add("table.", v.name, ".held"))
	}
	for name, register := range b.program.Locals() {
		in.locals, in.registers = append(in.locals, in.add("in.", name)), append(in.registers, register)
	}
	for _, kind := range b.zoneKinds {
		in.zones = append(in.zones, in.addZone("table."+kind.name))
	}
	for i := range in.latest {
		at := &in.latest[i]
		at.seat, at.move, at.value = in.add("last", i+1, ".seat"), in.add("last", i+1, ".move"), in.add("last", i+1, ".value")
	}
	for _, m := range b.moves {
		name := "asked." + m.key()
		in.asked = append(in.asked, askedInputs{in.add(name), in.add(name, ".lowest"), in.add(name, ".highest"), in.add(name, ".lowest.bluffs"), in.add(name, ".highest.bluffs")})
	}
	for i := range b.maxSeats {
		in.seats = append(in.seats, in.addSeat(b, feature.Seat(i)+"."))
	}
	for i, seat := range in.seats {
		for _, at := range append([]*input{seat.score}, seat.variables...) {
			at.amount, at.fine = true, i == 0
		}
	}
	return in
}

func (in *inputs) addSeat(b *book, seat string) seatInputs {
	at := seatInputs{
		sittingOut: in.add(seat, "is.sitting_out"), score: in.add(seat, "score"),
		lead: in.add(seat, "score.lead"), owns: in.add(seat, "cards.owned"), shows: in.add(seat, "cards.shown"),
		moves: make([]struct{ times, value, rate *input }, len(b.moves)),
	}
	for _, v := range b.variables {
		at.variables = append(at.variables, in.add(seat, v.name))
	}
	for _, kind := range b.zoneKinds {
		at.zones = append(at.zones, in.addZone(seat+kind.name))
	}
	for i, m := range b.moves {
		name := seat + "played." + m.key()
		at.moves[i].times, at.moves[i].value, at.moves[i].rate = in.add(name), in.add(name, ".value"), in.add(name, ".rate")
	}
	return at
}

// key names a move apart from one with the same verb.
func (m *move) key() string {
	if m.takes == nothing {
		return m.verb
	}
	return m.verb + " _"
}

// survey plays random games of many settings, and gives entries to what they show.
func (f *file) survey() *inputs {
	const settings = 40
	in, r := newInputs(f.first), engine.NewRand(1)
	seats := f.spec.MaxSeats - f.spec.MinSeats + 1
	for i := range settings {
		var rules engine.Values
		if i >= 2*seats {
			rules = RandomRules(f.spec, r)
		}
		// A mistake is for those to report who meet it in earnest.
		if g, err := f.spec.Setup(f.spec.MinSeats+i%seats, rules); err == nil {
			_ = in.watch(engine.NewTable(g), r)
		}
	}
	in.layOut(f.first)
	return in
}

// watch notes what some of the decisions of random play hold.
func (in *inputs) watch(table *engine.Table, r *engine.Rand) (err error) {
	const moves, oneIn, steps = 2000, 5, 5 * vm.MaxSteps
	defer engine.Catch(&err)
	s := table.State().(*state)
	for made, spent := 0, 0; made < moves && spent < steps; made, spent = made+1, spent+s.Steps() {
		if s.turn == engine.Nobody {
			table.Reset()
		}
		if s.turn >= 0 && r.Below(oneIn) == 0 {
			v := table.View(s.turn).(*view)
			w := observer{in: in, s: s, seat: s.turn, recall: v.recall(false)}
			w.observe()
			w.reveal()
		}
		table.Play(engine.RandomMove(s, r))
	}
	return nil
}

// RandomRules returns a value for some of a game's rules, such as a designer might
// try: a number is at most about three times its default.
func RandomRules(spec *engine.Spec, r *engine.Rand) engine.Values {
	rules := engine.Values{}
	for _, p := range spec.Rules {
		switch n, whole := p.Default.(int); {
		case r.Below(2) == 0:
		case len(p.Choices) > 0:
			rules[p.Name] = p.Choices[r.Below(len(p.Choices))]
		case whole:
			reach := 2*max(n, -n) + 2
			low, high := max(int(p.Min), n-reach), min(int(p.Max), n+reach)
			rules[p.Name] = low + r.Below(high-low+1)
		}
	}
	return rules
}

// layOut gives entries to the counts that the survey saw. They go by name, so that
// a change of a file's words moves none.
func (in *inputs) layOut(b *book) {
	type named struct {
		name string
		*code
		of *input
	}
	var codes []named
	for _, at := range in.all {
		codes = append(codes, named{at.name, &at.number, at})
		for t := range at.has {
			for n := range at.has[t] {
				codes = append(codes, named{at.name + "=" + b.inputName(vm.Make(vm.Type(t), n)), &at.has[t][n], at})
			}
		}
	}
	codes = slices.DeleteFunc(codes, func(c named) bool { return c.low == 0 && c.high == 0 })
	slices.SortStableFunc(codes, func(a, b named) int { return strings.Compare(a.name, b.name) })
	for i, c := range codes {
		names := (*feature.Names)(&in.Entries)
		if c.of.secret {
			names = (*feature.Names)(&in.Secrets)
		}
		if i > 0 && codes[i-1].name == c.name && codes[i-1].of.secret == c.of.secret { // as of two functions of one name
			c.name += fmt.Sprint("#", i)
		}
		switch c.first = names.Add(c.name) + 1; {
		case max(c.high, -c.low) == 1 || c.of.secret:
		case c.code != &c.of.number:
			names.Add(c.name + ".more")
		default:
			c.of.marks = marksOf(c.code, c.of.fine)
			for _, mark := range c.of.marks {
				names.Add(fmt.Sprint(c.name, "~", mark))
			}
		}
	}
	in.Revision = inputsRevision
	in.addSlots(b)
}

func (b *book) inputName(v vm.Value) string {
	switch v.Type() {
	case vm.Seat:
		return feature.Seat(v.N())
	case vm.Move:
		return b.moves[v.N()].key()
	case vm.Text:
		return fmt.Sprintf("%q", b.start.Show(v))
	}
	return b.start.Show(v)
}
