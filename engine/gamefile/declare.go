package gamefile

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
)

// Limits on what a file declares.
const (
	maxCards     = 200 // kinds
	maxMoves     = 100
	maxSayings   = 120
	maxOthers    = 50 // zones, variables, rules, and metrics: so many of each
	maxEndings   = 20
	maxSeconds   = 3600
	maxZoneSize  = 1000
	defaultLimit = 20_000 // moves in a game
	highestLimit = 100_000
)

// The names that a file finds set.
var providedNames = []string{"SEATS", "EVERYONE", "NOBODY", "OWNER", "OTHERS", "CHANCE", "CARDS", "DECK", "score"}

// declarations are the functions of a file's top level.
var declarations = []vm.Native{
	{Name: "game", Params: "title, language?, seats?, payoff?, move_limit?, help?", Call: func(m *vm.Machine, a []vm.Value) vm.Value {
		return m.Host.(*state).declareGame(a)
	}},
	declaration("rule", "name, default, least?, most?, choices?, help?", (*state).declareRule),
	declaration("card", "name, copies?, help?, **attributes", (*state).declareCard),
	declaration("zone", "name, seen_by, stack?, shared?", (*state).declareZone),
	declaration("per_seat", "name, start?", (*state).declarePerSeat),
	declaration("shared", "**variables", (*state).declareShared),
	declaration("move", "notation, says?, seconds?, bluff?, help?", (*state).declareMove),
	declaration("metric", "name, help?, per?, share?", (*state).declareMetric),
}

func declaration(name, params string, declare func(*state, []vm.Value) vm.Value) vm.Native {
	declares := map[string]vm.Type{"shared": vm.Record, "move": vm.Move}[name]
	return vm.Native{Name: name, Params: params, Declares: declares, Call: func(m *vm.Machine, a []vm.Value) vm.Value {
		s := m.Host.(*state)
		if s.Sealed() {
			s.Fail("%s(...) declares a part of the game, so it belongs at the top of the file and not in play", name)
		}
		if s.Acts("declare a " + name); s.book.title == "" {
			s.Fail("game(...) must come before %s(...)", name)
		}
		return declare(s, a)
	}}
}

// declared is what a file's top level says.
type declared struct {
	title, help        string
	minSeats, maxSeats int
	forScore           bool
	moveLimit          int32

	params      []engine.Param
	ruleValues  []vm.Value
	cards       []card
	moves       []move
	zoneKinds   []zoneKind
	zones       []zone
	variables   []variable
	metrics     []engine.Metric
	metricNames []vm.Value
	names       []entry // of all those

	cardList, deckList vm.Value // CARDS and DECK
	chance             vm.Value
	scores             int // the register of seat 1's
	deal, roll         int // the moves that every game has
	shuffled           int // the zone through which a stack is shuffled
}

type card struct {
	name, help string
	copies     int
}

// A variable is in a register, or in one for each seat from there on.
type variable struct {
	name     string
	register int
	perSeat  bool
}

// An entry is a declaration, to compare between settings.
type entry struct {
	kind, name, details string
	line                int
}

var (
	plainName  = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)
	endingName = regexp.MustCompile(`^[a-z][a-z0-9-]{0,39}$`)
)

func printable(text string) bool { return !strings.ContainsFunc(text, unicode.IsControl) }

// text returns an argument that is a line of text, or "" if it was left out.
func (s *state) text(v vm.Value, what string) string {
	if !v.Given() {
		return ""
	}
	s.Need(v, vm.Text, what)
	if !printable(s.Show(v)) {
		s.Fail("%s must be one line, with no control characters", what)
	}
	return s.Show(v)
}

// plainName returns an argument that serves as a key in results.
func (s *state) plainName(v vm.Value, of string) string {
	name := s.text(v, "the name of a "+of)
	if !plainName.MatchString(name) {
		s.Fail(`a %s's name has up to 40 small letters, digits and underscores, as in "hand_size", so %q will not do`, of, name)
	}
	return name
}

// enter notes a declaration. Zones and variables share their names.
func (s *state) enter(kind, name string, most int, details ...any) {
	b, count := s.book, 0
	onTable := func(kind string) bool { return kind == "zone" || kind == "variable" }
	if onTable(kind) && slices.Contains([]string{"score", "seat", "out"}, name) {
		s.Fail("every seat has a %s already. Give this %s another name", name, kind)
	}
	for _, e := range b.names {
		if strings.EqualFold(e.name, name) && (e.kind == kind || onTable(e.kind) && onTable(kind)) {
			s.Fail("there is already a %s called %q, on line %d", e.kind, name, e.line)
		}
		if e.kind == kind {
			count++
		}
	}
	if count == most {
		s.Fail("a game can have at most %d different %ss", most, kind)
	}
	b.names = append(b.names, entry{kind, name, fmt.Sprint(details...), s.Line()})
}

func (s *state) declareGame(a []vm.Value) vm.Value {
	b := s.book
	if b.title != "" {
		s.Fail("a file has one game(...)")
	}
	if b.title, b.help = s.text(a[0], "the title"), s.text(a[5], "help"); strings.TrimSpace(b.title) == "" || len(b.title) > 100 {
		s.Fail("the title must have 1 to 100 letters")
	}
	seats := []vm.Value{a[2], a[2]}
	if !a[2].Plain() {
		seats = s.Items(a[2], "seats")
	}
	if len(seats) == 2 && seats[0].Type() == vm.Int && seats[1].Type() == vm.Int {
		b.minSeats, b.maxSeats = seats[0].N(), seats[1].N()
	}
	if b.minSeats < 2 || b.minSeats > b.maxSeats || b.maxSeats > engine.MaxSeats {
		s.Fail("seats must give the fewest and the most players, within 2 to %d, as in seats = (2, 4)", engine.MaxSeats)
	}
	payoff := s.text(a[3], "payoff")
	if b.forScore = payoff == "score"; !b.forScore && payoff != "" && payoff != "win" {
		s.Fail(`payoff is "win" or "score", not %q`, payoff)
	}
	if b.moveLimit = int32(s.Option(a[4], defaultLimit, "move_limit")); b.moveLimit < 1 || b.moveLimit > highestLimit {
		s.Fail("move_limit must be from 1 to 100,000")
	}
	if b.players == 0 {
		b.players = b.minSeats
	}
	b.all = engine.FirstSeats(b.players)
	s.provide()
	return vm.None
}

// provide sets the names that a file finds set.
func (s *state) provide() {
	b := s.book
	b.cardList, b.deckList, b.chance, b.scores = s.New(vm.List, 0), s.New(vm.List, 0), s.Text("chance"), s.Registers()
	s.Module.Score = s.NewRow(slices.Repeat([]vm.Value{vm.Make(vm.Int, 0)}, b.players), false)
	everyone := s.seatList(b.all, 0)
	for i, v := range []vm.Value{
		vm.Make(vm.Int, b.players), everyone, s.New(vm.List, 0), s.Text("owner"), s.Text("others"), b.chance, b.cardList, b.deckList, s.Module.Score,
	} {
		s.Provide(providedNames[i], v)
	}
}

func (s *state) declareRule(a []vm.Value) vm.Value {
	p := engine.Param{Name: s.plainName(a[0], "rule"), Help: s.text(a[5], "help")}
	fallback, least, most, choices := a[1], a[2], a[3], a[4]
	switch {
	case slices.Contains([]string{"players", "agents", "game", "seed"}, p.Name):
		s.Fail("the commands use the name %s already. Give this rule another", p.Name)
	case fallback == vm.True || fallback == vm.False:
		p.Default, p.Choices = map[vm.Value]string{vm.True: "on", vm.False: "off"}[fallback], []string{"off", "on"}
	case choices.Given() && (fallback.Type() == vm.Text || fallback.Type() == vm.Int):
		p.Default = s.plain(fallback)
		for _, choice := range s.Items(choices, "choices") {
			s.Need(choice, fallback.Type(), "each of the choices, like the default,")
			if p.Choices = append(p.Choices, s.Show(choice)); choice.Type() == vm.Text && !endingName.MatchString(s.Show(choice)) {
				s.Fail(`a choice is a word of small letters, digits and hyphens, such as "final-pass", so %q will not do`, s.Show(choice))
			}
		}
		if !slices.Contains(p.Choices, s.Show(fallback)) {
			s.Fail("the default, %s, must be one of the choices", s.Show(fallback))
		}
	case fallback.Type() == vm.Int && least.Given() && most.Given():
		p.Default, p.Min, p.Max = fallback.N(), float64(s.Need(least, vm.Int, "least")), float64(s.Need(most, vm.Int, "most"))
		if fallback < least || fallback > most {
			s.Fail("the default, %d, must be from the least, %d, to the most, %d", fallback.N(), least.N(), most.N())
		}
	default:
		s.Fail(`a rule is a number with its range, True or False, or one of some choices: rule("bones", 15, 1, 100), rule("peek", False) or rule("order", "left", choices = ["left", "right"])`)
	}
	s.enter("rule", p.Name, maxOthers, p.Default, p.Range())
	s.book.params = append(s.book.params, p)
	value := fallback
	switch given := s.book.rules[p.Name].(type) {
	case int:
		value = vm.Make(vm.Int, given)
	case string:
		if value = s.Text(given); fallback.Type() == vm.Atom {
			value = vm.Bool(given == "on")
		}
	}
	s.book.ruleValues = append(s.book.ruleValues, value)
	return value
}

func (s *state) declareCard(a []vm.Value) vm.Value {
	b := s.book
	c := card{name: strings.Join(strings.Fields(s.text(a[0], "a card's name")), " "), copies: s.Option(a[1], 1, "copies"), help: s.text(a[2], "help")}
	if len(c.name) > 40 || !strings.ContainsFunc(c.name, func(r rune) bool { return !unicode.IsDigit(r) && r != '-' && r != '+' }) {
		s.Fail("a card's name has up to 40 letters, and is no number. Cards that are only numbers need no card(...): add(deck, range(1, 11))")
	}
	if c.copies < 0 || c.copies > maxZoneSize {
		s.Fail("copies must be from 0 to %d, not %d", maxZoneSize, c.copies)
	}
	s.enter("card", c.name, maxCards)
	v := s.NewCard(append([]vm.Value{s.Text("name"), a[0], s.Text("copies"), vm.Make(vm.Int, c.copies)}, a[3:]...))
	b.cards = append(b.cards, c)
	s.Append(b.cardList, v)
	for range c.copies {
		s.Append(b.deckList, v)
	}
	return v
}

func (s *state) declarePerSeat(a []vm.Value) vm.Value {
	b, start := s.book, a[1]
	if start == vm.Unset {
		start = vm.Make(vm.Int, 0)
	}
	v := variable{s.plainName(a[0], "variable"), s.Registers(), true}
	s.enter("variable", v.name, maxOthers, v.perSeat)
	b.variables = append(b.variables, v)
	return s.NewRow(slices.Repeat([]vm.Value{start}, b.players), false)
}

func (s *state) declareShared(a []vm.Value) vm.Value {
	if len(a) == 0 {
		s.Fail("shared takes the variables with their first values, as in shared(pot = 0)")
	}
	for i := 0; i < len(a); i += 2 {
		name := s.plainName(a[i], "variable")
		v := variable{name: name, register: s.Variable(name)}
		s.enter("variable", v.name, maxOthers, v.perSeat)
		s.book.variables = append(s.book.variables, v)
	}
	return s.NewRecord(a)
}

// everyGame lists metrics that a file may not replace, as other parts rely on them.
var everyGame = []string{"moves", "rounds", "minutes", "lead_changes", "winner_behind", "comeback", "margin", "knocked_out"}

func (s *state) declareMetric(a []vm.Value) vm.Value {
	b := s.book
	m := engine.Metric{Name: s.plainName(a[0], "metric"), Help: s.text(a[1], "help"), Share: s.Truth(a[3])}
	if slices.Contains(everyGame, m.Name) {
		s.Fail("every game has the metric %s already. Give this one another name", m.Name)
	}
	if a[2].Given() {
		m.Per = b.metrics[s.metric(a[2])].Name
	}
	s.enter("metric", m.Name, maxOthers, m.Per, m.Share)
	b.metrics, b.metricNames = append(b.metrics, m), append(b.metricNames, a[0])
	return a[0]
}

// metric returns the index of what metric(...) returned.
func (s *state) metric(v vm.Value) int {
	if i := slices.Index(s.book.metricNames, v); i >= 0 {
		return i
	}
	s.Fail("%s is no metric. Declare one first, as in BETS = metric(\"bets\")", s.Describe(v))
	return 0
}

// finishDeclaring adds what every game has, checks the whole, and returns play.
func (s *state) finishDeclaring() (play vm.Value) {
	b := s.book
	if play = s.Global("play"); play.Type() != vm.Func || play.N() < 0 {
		b.fail("the file needs a function called play, which plays one whole game: def play():")
	}
	if len(b.endings) == 1 {
		b.fail("the game has no end. Call win(seat), or finish() to let the highest score win")
	}
	b.addBuiltinMoves()
	b.checkNotation()
	if b.program.Uses("shuffle") {
		b.shuffled, b.zones = len(b.zones), append(b.zones, zone{zoneKind: &zoneKind{name: "shuffle", index: -1}, owner: engine.Nobody})
	}
	if b.first != nil {
		b.checkSameAsFirst()
	}
	return play
}

// checkSameAsFirst holds a setting to the names of every other, so that one
// network can play them all and their results can be compared.
func (b *book) checkSameAsFirst() {
	mine, theirs := b.names, b.first.names
	for i := range max(len(mine), len(theirs)) {
		e := slices.Concat(mine[min(i, len(mine)):], theirs[min(i, len(theirs)):])[0]
		if i < min(len(mine), len(theirs)) && e.kind == theirs[i].kind && e.name == theirs[i].name && e.details == theirs[i].details {
			continue
		}
		hint := map[string]string{
			"card": ". To leave a card out, give it 0 copies",
			"rule": ". For a default that depends on the seats, write rule(\"goal\", 0, 0, 9) or {2: 7, 3: 5}[SEATS]",
		}[e.kind]
		panic(&engine.Mistake{File: b.program.File, Line: e.line, Text: fmt.Sprintf(
			"the %s %q must be declared in the same way whatever the seats and rules%s", e.kind, e.name, hint)})
	}
}
