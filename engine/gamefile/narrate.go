package gamefile

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile/internal/vm"
	"github.com/bluffsim/bluffsim/engine/internal/english"
	"github.com/bluffsim/bluffsim/engine/tabletop"
)

func (b *book) Narrate(e engine.Event, names []string) string {
	sentence, _ := b.Tell([]engine.Event{e}, names)
	return sentence
}

// Tell implements [engine.Teller].
func (b *book) Tell(events []engine.Event, names []string) (sentence string, told int) {
	e := &events[0]
	switch move := int(e.Kind) - int(firstMove); {
	case e.Kind == engine.RoundBegan:
		return names[e.Seat] + " starts a round.", 1
	case e.Kind == engine.Scored:
		return fmt.Sprintf("%s's score is now %d.", names[e.Seat], e.N), 1
	case e.Kind == engine.KnockedOut:
		return names[e.Seat] + " is out.", 1
	case e.Kind == satOut:
		return names[e.Seat] + " is out of this round.", 1
	case e.Kind == announced && e.Seat != engine.Nobody && !e.Hidden():
		return b.tellSecret(e, names), 1
	case pouring(events) > 0:
		return b.tellPour(events[:pouring(events)], names), pouring(events)
	case e.Kind == looked:
		return b.tellLook(events, names)
	case e.Kind == taken || move == b.deal || move == b.roll:
		return b.tellChance(events, names)
	case b.isMove(e.Kind):
		return b.tellMove(e, &b.moves[move], names), 1
	case e.Kind >= b.firstSaying():
		return b.tellSaying(e, names), 1 + pouring(events[1:]) // which the file has told in its own words
	}
	return "", 1
}

func (b *book) words(v vm.Value, names []string) string {
	return tabletop.Words(b.start.plain(v), names)
}

// seenValues returns the values of events that the viewer saw, or nil.
func (b *book) seenValues(events []engine.Event) (values []any) {
	for i := range events {
		if events[i].Hidden() {
			return nil
		}
		values = append(values, b.start.plain(valueOf(&events[i])))
	}
	return values
}

// runOf returns the first events, as far as they are of one kind and the same zones.
func runOf(events []engine.Event) []engine.Event {
	n := 0
	for n < len(events) && events[n].Kind == events[0].Kind && events[n].N == events[0].N {
		n++
	}
	return events[:n]
}

func (b *book) tellSecret(e *engine.Event, names []string) string {
	value := b.words(valueOf(e), names)
	switch {
	case valueOf(e) == vm.None:
		return ""
	case e.N > 0:
		return withGrammar(strings.Replace(b.sayings[e.N-1].text, "{}", value, 1))
	}
	return fmt.Sprintf("%s is told in secret: %s.", names[e.Seat], value)
}

// pouring returns how many of the first events are one move_all, with the look at its
// cards that may come first.
func pouring(events []engine.Event) int {
	n := 0
	if len(events) > 0 && events[0].Kind == looked && events[0].Detail != 0 {
		_, cards := unpair(events[0].N)
		n = 1 + cards
	}
	if n < len(events) && events[n].Kind == poured {
		return n + 1
	}
	return 0
}

// tellPour tells a move_all if its cards go to a seat from elsewhere.
func (b *book) tellPour(events []engine.Event, names []string) string {
	pour := events[len(events)-1]
	from, to := unpair(pour.N)
	owner := b.zones[to].owner
	if owner == engine.Nobody || owner == b.zones[from].owner {
		return ""
	}
	sentence := fmt.Sprintf("%s gets %s from %s", names[owner], english.Count(int(pour.Detail), "card"), b.zoneName(from, names))
	if seen := b.seenValues(events[min(1, len(events)-1) : len(events)-1]); seen != nil {
		sentence += ": " + tabletop.Words(seen, names)
	}
	return sentence + "."
}

func (b *book) tellLook(events []engine.Event, names []string) (string, int) {
	e := &events[0]
	z, n := unpair(e.N)
	cards := events[1:min(1+n, len(events))]
	seen := b.seenValues(cards)
	sentence := "Shown from " + b.zoneName(z, names)
	if e.Seat != engine.Nobody {
		sentence = names[e.Seat] + " looks at " + b.zoneName(z, names)
	}
	if len(seen) > 1 && b.zones[z].stack {
		sentence += " (from the top)"
	}
	if seen != nil {
		sentence += ": " + tabletop.Words(seen, names)
	}
	if e.Detail != 0 {
		return "", 1 + len(cards)
	}
	return sentence + ".", 1 + len(cards)
}

// tellChance tells cards that are drawn, or dice that are rolled, one after another.
func (b *book) tellChance(events []engine.Event, names []string) (string, int) {
	run := runOf(events)
	from, to := unpair(run[0].N)
	seen, what := b.seenValues(run), english.Count(len(run), "card")
	if from == noZone {
		what = fmt.Sprint(len(run), " dice")
	}
	switch {
	case seen != nil && (from == noZone || len(run) > 1):
		what = tabletop.Words(seen, names)
	case seen != nil:
		what = withGrammar("a " + tabletop.Words(seen, names))
	case len(run) == 1:
		what = map[bool]string{true: "a die", false: "a card"}[from == noZone]
	}
	switch owner := b.ownerOf(noZone, to); {
	case from == noZone && owner == engine.Chance:
		return "The roll is " + what + ".", len(run)
	case from == noZone:
		return names[owner] + " rolls " + what + ".", len(run)
	case b.zones[from].index < 0:
		return capital(b.zoneName(to, names)) + " is shuffled.", len(run)
	case from == to:
		return "Within " + b.zoneName(to, names) + ", " + what + map[bool]string{true: " is", false: " are"}[len(run) == 1] + " moved.", len(run)
	case b.zones[to].seenBy == b.all && b.zones[from].seenBy != b.all:
		return "Turned up from " + b.zoneName(from, names) + ": " + what + ".", len(run)
	case owner != engine.Chance && owner != b.zones[from].owner:
		return names[owner] + " gets " + what + " from " + b.zoneName(from, names) + ".", len(run)
	}
	return "From " + b.zoneName(from, names) + " to " + b.zoneName(to, names) + ": " + what + ".", len(run)
}

func (b *book) tellMove(e *engine.Event, m *move, names []string) string {
	who, value := "Chance", "something"
	switch {
	case e.Seat >= 0 && e.Other == engine.Chance && m.says == "":
		who = "Chance, for " + names[e.Seat]
	case e.Seat >= 0:
		who = names[e.Seat]
	}
	switch {
	case !e.Hidden():
		value = b.words(valueOf(e), names)
	case m.takes == vm.Card && afterArticle.MatchString(m.says):
		value = "card"
	case m.takes == vm.Card:
		value = "a card"
	}
	says := "{seat}: " + m.verb + " {value}."
	switch {
	case m.takes == vm.Atom:
		says = "{seat}: " + m.verb + "."
	case e.Hidden():
		says = "{seat}: " + m.verb + ", in secret."
	}
	return withGrammar(strings.NewReplacer("{seat}", who, "{value}", value).Replace(cmp.Or(m.says, says)))
}

func saidValues(e *engine.Event) []vm.Value {
	values := []vm.Value{vm.Value(e.N), vm.Value(e.Detail), vm.Value(e.Detail >> 32)}
	for len(values) > 0 && values[len(values)-1] == vm.Unset {
		values = values[:len(values)-1]
	}
	return values
}

func (b *book) tellSaying(e *engine.Event, names []string) string {
	parts := strings.Split(b.sayings[e.Kind-b.firstSaying()].text, "{}")
	for i, v := range saidValues(e) {
		parts[i] += b.words(v, names)
	}
	return withGrammar(strings.Join(parts, ""))
}

var (
	afterArticle = regexp.MustCompile(`(?i)\b(an?|the|one|their) \{value\}`)
	beforeVowel  = regexp.MustCompile(`(^| )a ([aeioAEIO]|8|11\b|18\b)`)
	afterNumber  = regexp.MustCompile(`(\d+)( [\pL ]*?\pL)\(s\)`)
)

// withGrammar turns "a ace" into "an ace", and "2 coin(s)" into "2 coins".
func withGrammar(sentence string) string {
	return afterNumber.ReplaceAllStringFunc(beforeVowel.ReplaceAllString(sentence, "${1}an $2"), func(counted string) string {
		if strings.HasPrefix(counted, "1 ") {
			return strings.TrimSuffix(counted, "(s)")
		}
		return strings.TrimSuffix(counted, "(s)") + "s"
	})
}

// capital starts a sentence with the name of a zone.
func capital(zone string) string {
	if rest, shared := strings.CutPrefix(zone, "the "); shared {
		return "The " + rest
	}
	return zone
}

func (b *book) Describe(e engine.Event) map[string]any {
	fields := map[string]any{}
	first, second := unpair(e.N)
	zone := func(key string, z int) {
		if z != noZone {
			fields[key] = b.zones[z].name
			if owner := b.zones[z].owner; owner != engine.Nobody {
				fields[key+"_seat"] = int(owner) + 1
			}
		}
	}
	value := func(v vm.Value) any { return tabletop.ForJSON(b.start.plain(v)) }
	switch kind := e.Kind; {
	case kind == engine.Scored:
		fields["score"] = int(e.N)
	case kind == added || kind == cleared || kind == looked:
		zone("zone", first)
		fields["count"] = second
	case kind == saw:
		zone("zone", first)
	case kind == taken || kind == poured || kind == swapped || b.isMove(kind):
		zone("from", first)
		zone("to", second)
	case kind == measured:
		fields["metric"] = b.metrics[e.N].Name
	case kind >= b.firstSaying():
		var values []any
		for _, v := range saidValues(&e) {
			values = append(values, value(v))
		}
		fields["text"], fields["values"] = b.sayings[kind-b.firstSaying()].text, values
	}
	switch kind := e.Kind; {
	case e.Hidden():
	case kind == poured:
		fields["count"] = int(e.Detail)
	case kind == bluffed:
		fields["bluff"] = e.Detail == 2
	case e.Detail != 0 && (kind == added || kind == taken || kind == saw || kind == announced || b.isMove(kind)):
		fields["value"] = value(valueOf(&e))
	}
	return fields
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// RulesText implements [engine.Explained].
func (b *book) RulesText() string {
	text := strings.TrimSpace(b.rulesText) + "\n"
	for _, c := range b.cards {
		if c.help != "" && c.copies > 0 {
			text += fmt.Sprintf("\n- %s: %s", c.name, c.help)
		}
	}
	return b.filledIn(text)
}

// filledIn returns a text with the values of the rules and constants that it names.
func (b *book) filledIn(text string) string {
	text = placeholder.ReplaceAllStringFunc(text, func(gap string) string {
		name := strings.Trim(gap, "{}")
		if name == "SEATS" {
			return fmt.Sprint(b.players)
		} else if _, isRule := b.rules[name]; isRule {
			return b.rules.Text(name)
		} else if v := b.start.Global(name); v != vm.Unset {
			return b.start.brief(v)
		}
		return gap
	})
	return strings.TrimSpace(withGrammar(text))
}
