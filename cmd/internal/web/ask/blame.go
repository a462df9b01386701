package ask

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/experiments"
)

// Many of the experiments' errors begin with the flag and its value, which the
// mark's place on the page says already.
var flagAndValue = regexp.MustCompile(`^--(vary|want) "?([^=" ]*)[^" ]*"?: `)

// The fields that stand for a whole flag.
var fieldOfFlag = map[string]string{
	"n": "games", "budget": "budget", "skilled-budget": "budget", "seed": "seed", "agents": "more-agents",
}

// Blame marks the field that an experiment's error is about, and reports
// whether the error was one of input.
func (q *Question) Blame(err error) bool {
	input, ok := errors.AsType[*experiments.InputError](err)
	if !ok {
		return false
	}
	flag, message := input.Field, input.Error()
	key, _, _ := strings.Cut(input.Item, "=")
	if parts := flagAndValue.FindStringSubmatch(message); parts != nil {
		flag, key, message = parts[1], parts[2], message[len(parts[0]):]
	}
	field := fieldOfFlag[flag]
	switch {
	case flag == "vary" && key == "players":
		field = "seats"
	case flag == "want" && slices.Contains(q.ticked("want"), key):
		field = "most." + key
	case flag == "vary" && slices.Contains(q.ticked("vary"), key):
		field = "values." + key
	case flag == "playtests" && q.text("pace") == "sheet":
		field = "sheet"
	case flag == "playtests":
		field = "pace"
	}
	q.Fail(cmp.Or(field, q.ruleNamedIn(message), "form"), message)
	return true
}

// ruleNamedIn returns the field of a rule that was set or varied, and that a
// message names, or "".
func (q *Question) ruleNamedIn(message string) string {
	if _, cause, ok := strings.Cut(message, q.Spec.Name+": "); ok {
		message = cause // what comes before it lists the whole setting
	}
	for _, rule := range q.ticked("vary") {
		if !q.WhoWins && strings.Contains(message, rule) {
			return "values." + rule
		}
	}
	return form.BlameRule(q.Rules(q.Spec), message, "")
}
