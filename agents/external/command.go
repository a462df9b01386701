package external

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"unicode/utf8"

	"github.com/google/shlex"

	"github.com/bluffsim/bluffsim/internal/shell"
	"github.com/bluffsim/bluffsim/internal/usage"
)

const maxCommand = 8192 // bytes

// A Bot is a named command.
type Bot struct {
	Name    string
	Command []string
	Dir     string // where it runs; empty for the current folder
}

var validName = regexp.MustCompile(`^[\pL\pN][\pL\pN_.-]*$`)

// Parse reads NAME=COMMAND. The command is split into words as a shell would,
// but nothing in it is expanded. It may start with cd FOLDER &&.
func Parse(text string) (Bot, error) {
	name, command, found := strings.Cut(text, "=")
	name = strings.TrimSpace(name)
	switch {
	case !found:
		return Bot{}, usage.Errorf(`{bot} %s is not NAME=COMMAND, as in {bot} "mine=python3 bot.py"`, usage.Quote(text))
	case !validName.MatchString(name) || utf8.RuneCountInString(name) > 64:
		return Bot{}, usage.Errorf(`the bot name %s must be 1 to 64 letters, digits, _, . or -, as in {bot} "mine=python3 bot.py"`, usage.Quote(name))
	case len(command) > maxCommand:
		return Bot{}, usage.Errorf("the command of bot %s is too long; the limit is %d bytes", name, maxCommand)
	}
	words, err := split(command, runtime.GOOS == "windows")
	if err != nil {
		return Bot{}, usage.Errorf("the command of bot %s has an open quote or ends in a backslash: %s", name, usage.Quote(command))
	}
	var dir string
	if len(words) >= 3 && words[0] == "cd" && words[2] == "&&" {
		dir, words = words[1], words[3:]
	}
	if len(words) == 0 {
		return Bot{}, usage.Errorf(`bot %s has no command; write it like {bot} "%s=python3 bot.py"`, name, name)
	}
	return Bot{Name: name, Command: words, Dir: dir}, nil
}

// String is the inverse of Parse.
func (b Bot) String() string {
	command := shell.Join(b.Command)
	if b.Dir != "" {
		command = "cd " + shell.Quote(b.Dir) + " && " + command
	}
	return b.Name + "=" + command
}

// split cuts a command into words. On Windows a backslash belongs to a path
// and escapes nothing.
func split(command string, windows bool) ([]string, error) {
	if !windows {
		return shlex.Split(command)
	}
	// The exception is the way in which package shell writes an apostrophe.
	words, err := shlex.Split(strings.NewReplacer(`'\''`, `'"'"'`, `\`, "\x00").Replace(command))
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "\x00", `\`)
	}
	return words, err
}

// Find checks that the bot's program exists, without running it.
func (b Bot) Find() error {
	program := b.Command[0]
	if b.Dir != "" {
		if info, err := os.Stat(b.Dir); err != nil || !info.IsDir() {
			return usage.Errorf("bot %s: there is no folder %s to run it in", b.Name, usage.Quote(b.Dir))
		}
		if filepath.Base(program) != program && !filepath.IsAbs(program) {
			program = b.Dir + "/" + strings.TrimPrefix(program, "./")
		}
	}
	_, err := exec.LookPath(program)
	if err == nil {
		return nil
	}
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return usage.Errorf(`bot %s: cannot run %s: %w. Give a program on the PATH or a path to one, as in "%s=python3 bot.py" or "%s=./bot"`,
		b.Name, usage.Quote(program), err, b.Name, b.Name)
}
