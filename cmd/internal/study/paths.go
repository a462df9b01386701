package study

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/agents"
	"github.com/bluffsim/bluffsim/agents/external"
	"github.com/bluffsim/bluffsim/agents/neural"
	"github.com/bluffsim/bluffsim/agents/roster"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// paths rewrites the paths in a study, which start from its folder, to start
// from the current one. The program itself stays where it is, so the command
// that a run stores and reports works without the study.
type paths struct {
	folder string
	files  map[string]bool // the agents' parameters that are files, as AGENT.param
	of     func(path string) string
}

func newPaths(study string, catalog *sim.Catalog) paths {
	folder := filepath.Dir(study)
	return paths{folder, fileParams(catalog), func(path string) string { return fromFolder(folder, path) }}
}

func fileParams(catalog *sim.Catalog) map[string]bool {
	files := map[string]bool{}
	for _, game := range catalog.Games() {
		for _, agent := range catalog.Agents(game) {
			for _, param := range agent.Params {
				if param.File {
					files[usage.Fold(agent.Name+"."+param.Name)] = true
				}
			}
		}
	}
	return files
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

// in rewrites the paths in a flag's value.
func (p paths) in(f *pflag.Flag, value string) string {
	key, rest, _ := strings.Cut(value, "=")
	switch {
	case f.Name == agentsFlag || f.Name == againstFlag || f.Name == skilledFlag:
		list := roster.Split(value)
		for i := range list {
			list[i] = p.inAgent(list[i])
		}
		return roster.Join(list)
	case f.Name == botFlag:
		return p.inBot(value)
	case f.Name == varyFlag && p.files[usage.Fold(key)]:
		files := strings.Split(rest, ",")
		for i := range files {
			files[i] = p.of(files[i])
		}
		return key + "=" + strings.Join(files, ",")
	case f.Name == "from" && value == neural.Expert.Name: // the shipped network, and no file
		return value
	case f.Name == "at":
		pairs := roster.Split(value)
		for i, pair := range pairs {
			if key, path, _ := strings.Cut(pair, "="); p.files[usage.Fold(key)] {
				pairs[i] = key + "=" + p.of(path)
			}
		}
		return roster.Join(pairs)
	case takesPath(f):
		return p.of(value)
	}
	return value
}

// takesPath goes by what a flag's help calls its value: --out DIR.
func takesPath(f *pflag.Flag) bool {
	placeholder, _ := pflag.UnquoteUsage(f)
	switch word, _, _ := strings.Cut(usage.Fold(placeholder), "."); word {
	case "file", "dir", "folder", "path":
		return true
	}
	return false
}

func (p paths) inAgent(agent string) string {
	name, params := agents.Cut(agent)
	for i, param := range params {
		if key, value, ok := strings.Cut(param, "="); ok && p.files[usage.Fold(name)+"."+usage.Fold(key)] {
			params[i] = key + "=" + p.of(value)
		}
	}
	return strings.Join(append([]string{name}, params...), ":")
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
