// Package shell writes arguments so that a POSIX shell reads them back as they are.
package shell

import "strings"

// Quote returns one argument, in single quotes unless it needs none.
func Quote(arg string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%"
	// zsh replaces a word that starts with = by a program's path.
	if arg != "" && arg[0] != '=' && strings.Trim(arg, plain) == "" {
		return arg
	}
	return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
}

// Join returns a command line: a program and its arguments.
func Join(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = Quote(arg)
		if i == 0 && words[i] == arg && strings.Contains(arg, "=") {
			words[i] = "'" + arg + "'" // or it would set a variable
		}
	}
	return strings.Join(words, " ")
}

// Path is Quote for a path, which must not look like a flag.
func Path(path string) string {
	if strings.HasPrefix(path, "-") {
		path = "./" + path
	}
	return Quote(path)
}
