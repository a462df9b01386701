package runner

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Study returns the text of a study file that asks for the spec.
func (s *Spec) Study() string {
	var text strings.Builder
	add := func(key string, value any) {
		line, _ := toml.Marshal(map[string]any{key: value}) // text, numbers and lists of text cannot fail
		text.Write(line)
	}
	if s.Command != Match {
		add("command", s.Command)
	}
	add("game", s.Game)
	if s.Players != 0 {
		add("players", s.Players)
	}
	if len(s.Agents) > 0 {
		add("agents", s.Agents)
	}
	if len(s.Bots) > 0 {
		add("bots", s.Bots)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Options)) {
		// Outside a list, a comma in a rival's label would part two rivals.
		if values := s.Options[name]; len(values) == 1 && name != "against" {
			add(name, plain(values[0]))
		} else {
			add(name, values)
		}
	}
	if s.N != 0 {
		add("n", s.N)
	}
	add("seed", plain(fmt.Sprint(s.Seed)))
	if s.Forfeit {
		add("on-fault", "forfeit")
	}
	if s.Record {
		add("record", true)
	}
	if s.NoMoves {
		add("no-moves", true)
	}
	if len(s.Rules) > 0 {
		text.WriteString("\n[rules]\n")
	}
	for _, name := range slices.Sorted(maps.Keys(s.Rules)) {
		add(name, plain(s.Rules.Text(name)))
	}
	return text.String()
}

// plain returns a whole number as a number, so that it needs no quotes.
func plain(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return n
	}
	return text
}
