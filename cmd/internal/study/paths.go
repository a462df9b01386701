package study

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/external"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// paths rewrites the paths in a study, which start from its folder, to start
// from the current one. The program itself stays where it is, so the command
// that a run stores and reports works without the study.
type paths struct {
	catalog *sim.Catalog
	folder  string
	of      func(path string) string
}

func pathsFrom(folder string, catalog *sim.Catalog) paths {
	return paths{catalog, folder, func(path string) string { return fromFolder(folder, path) }}
}

// isFile reports whether AGENT.param names a file.
func (p paths) isFile(key string) bool {
	name, param, _ := strings.Cut(usage.Fold(key), ".")
	if param == "" {
		return false
	}
	for _, game := range p.catalog.Games() {
		for _, agent := range p.catalog.Agents(game) {
			if usage.Fold(agent.Name) == name && slices.ContainsFunc(agent.Params, func(p engine.Param) bool { return p.File && usage.Fold(p.Name) == param }) {
				return true
			}
		}
	}
	return false
}

// fromFolder rewrites one path. Backslashes count as slashes, so that a study written
// on Windows runs anywhere.
func fromFolder(folder, path string) string {
	path = fromHome(strings.ReplaceAll(strings.TrimSpace(path), `\`, "/"))
	if path == "" || folder == "." || filepath.IsAbs(path) || path[0] == '/' {
		return path
	}
	// Cleaning would go wrong at a .. if the folder is a link.
	return filepath.ToSlash(folder) + "/" + strings.TrimPrefix(path, "./")
}

// ifThere rewrites a word only if it names something in the study's folder.
func (p paths) ifThere(word string) string {
	if _, err := os.Stat(p.of(word)); err == nil {
		return p.of(word)
	}
	return word
}

// in rewrites the paths in one item of an option.
func (p paths) in(o *option.Option, text string) string {
	switch key, values, _ := strings.Cut(text, "="); {
	case o.Agents:
		return p.inAgent(text)
	case o.Name == "bot":
		return p.inBot(text)
	case o.Name == "vary" && p.isFile(key):
		return key + "=" + eachOf(values, p.of)
	case o.Name == "at":
		return eachOf(text, func(pair string) string { return p.inPair("", pair) })
	case o.Name == "from" && text == neural.Expert.Name: // the shipped network, and no file
		return text
	case o.Path, o.Name == "game" && strings.EqualFold(filepath.Ext(text), gamefile.Extension):
		return p.of(text)
	}
	return text
}

// eachOf rewrites the items of a list. One that none of that changes stays as it was typed.
func eachOf(list string, rewrite func(string) string) string {
	items, changed := option.Split(list), false
	for i, item := range items {
		items[i] = rewrite(item)
		changed = changed || items[i] != item
	}
	if !changed {
		return list
	}
	return option.Join(items)
}

func (p paths) inAgent(agent string) string {
	name, params := agents.Cut(agent)
	for i, param := range params {
		params[i] = p.inPair(name+".", param)
	}
	return strings.Join(append([]string{name}, params...), ":")
}

func (p paths) inPair(prefix, pair string) string {
	if key, path, ok := strings.Cut(pair, "="); ok && p.isFile(prefix+strings.TrimSpace(key)) {
		return key + "=" + p.of(path)
	}
	return pair
}

// inBot has the bot of NAME=COMMAND run in the study's folder.
func (p paths) inBot(definition string) string {
	bot, err := external.Parse(definition)
	if err != nil {
		return definition // a broken one is for the command to refuse
	}
	before := bot.String()
	for i, word := range bot.Command {
		if strings.Contains(word, "/") { // a lone $HOME is for the bot's own shell
			bot.Command[i] = fromHome(word)
		}
	}
	if bot.Dir = fromHome(bot.Dir); p.folder != "." {
		bot.Dir = cmp.Or(p.of(bot.Dir), filepath.ToSlash(p.folder))
	}
	if bot.String() == before {
		return definition // as it was typed
	}
	return bot.String()
}
