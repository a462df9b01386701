package option

import (
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Flags returns the arguments of a command line that set the options as they are.
func (l List) Flags() (args []string) {
	for _, o := range l {
		texts := o.Texts()
		if len(texts) > 0 && o.Agents && o.IsList() {
			texts = []string{Join(texts)}
		}
		for _, text := range texts {
			if args = append(args, "--"+o.Name); !o.IsSwitch() {
				args = append(args, text)
			}
		}
	}
	return args
}

// TOML returns the lines of a study that set the options as they are.
func (l List) TOML() string {
	var keys, rules strings.Builder
	for _, o := range l {
		switch texts := o.Texts(); {
		case len(texts) == 0:
		case o.Name == "rule":
			rules.WriteString("\n[rules]\n")
			for _, text := range texts {
				rule, value, _ := strings.Cut(text, "=")
				rules.WriteString(line(rule, plain(value)))
			}
		case o.IsSwitch():
			keys.WriteString(line(Key(o.Name), true))
		case len(texts) > 1 || o.Agents && o.IsList(): // outside a list, a comma would part two agents
			keys.WriteString(line(Key(o.Name), texts))
		default:
			keys.WriteString(line(Key(o.Name), plain(texts[0])))
		}
	}
	return keys.String() + rules.String()
}

func line(key string, value any) string {
	text, _ := toml.Marshal(map[string]any{key: value}) // text, numbers and lists of text cannot fail
	return string(text)
}

// plain returns a whole number as a number, so that it needs no quotes.
func plain(text string) any {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && strconv.FormatInt(n, 10) == text {
		return n
	}
	return text
}
