package study

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/pflag"

	"github.com/bluffsim/bluffsim/internal/agents/external"
	"github.com/bluffsim/bluffsim/internal/roster"
	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/sim"
)

// paths rewrites the paths in a study, which start from its folder, to start
// from the current one. The program itself stays where it is, so the command
// that a run stores and reports works without the study.
type paths struct {
	folder string
	files  map[string]bool // the agents' parameters that are files, as AGENT.param
}

func newPaths(study string, catalog *sim.Catalog) paths {
	p := paths{filepath.Dir(study), map[string]bool{}}
	for _, game := range catalog.Games() {
		for _, agent := range catalog.Agents(game) {
			for _, param := range agent.Params {
				if param.File {
					p.files[usage.Fold(agent.Name+"."+param.Name)] = true
				}
			}
		}
	}
	return p
}

// of rewrites one path. Backslashes count as slashes, so that a study written
// on Windows runs anywhere.
func (p paths) of(path string) string {
	path = strings.ReplaceAll(strings.TrimSpace(path), `\`, "/")
	if path == "" || p.folder == "." || filepath.IsAbs(path) || path[0] == '/' {
		return path
	}
	// Cleaning would go wrong at a .. if the folder is a link.
	return filepath.ToSlash(p.folder) + "/" + strings.TrimPrefix(path, "./")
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
	case f.Name == agentsFlag:
		agents := roster.Split(value)
		for i := range agents {
			agents[i] = p.inAgent(agents[i])
		}
		return roster.Join(agents)
	case f.Name == botFlag:
		return p.inBot(value)
	case f.Name == varyFlag && p.files[usage.Fold(key)]:
		files := strings.Split(rest, ",")
		for i := range files {
			files[i] = p.of(files[i])
		}
		return key + "=" + strings.Join(files, ",")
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

// param finds the keys in name:key=value:key=value, as package roster does.
var param = regexp.MustCompile(`:\s*([\w.-]+)\s*=`)

func (p paths) inAgent(agent string) string {
	name, _, _ := strings.Cut(agent, ":")
	keys, end := param.FindAllStringSubmatchIndex(agent, -1), len(agent)
	for i := len(keys) - 1; i >= 0; i-- {
		at := keys[i]
		if p.files[usage.Fold(name)+"."+usage.Fold(agent[at[2]:at[3]])] {
			agent = agent[:at[1]] + p.of(agent[at[1]:end]) + agent[end:]
		}
		end = at[0]
	}
	return agent
}

// inBot rewrites the words of NAME=COMMAND that look like paths, with a dot or
// a slash, and that exist. A program without a slash is left to PATH.
func (p paths) inBot(definition string) string {
	bot, err := external.Parse(definition)
	if err != nil {
		return definition // for the command to refuse
	}
	changed := false
	for i, word := range bot.Command {
		option, path := "", word
		if before, after, ok := strings.Cut(word, "="); ok && i > 0 {
			option, path = before+"=", after
		}
		if strings.ContainsAny(path, `/\`) || i > 0 && strings.Contains(path, ".") {
			bot.Command[i] = option + p.ifThere(path)
			changed = changed || bot.Command[i] != word
		}
	}
	if !changed {
		return definition
	}
	return bot.Name + "=" + shell.Join(bot.Command)
}
