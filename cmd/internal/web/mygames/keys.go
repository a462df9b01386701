package mygames

import (
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

// A page names one of the owner's games by a key: "mine:tales" for the file as it
// stands, and "mine:tales:3" for a version. A version's engine.Spec has its path for
// a name, as any game file's has, so records and commands name it too.
const keyPrefix = "mine:"

var versionPath = regexp.MustCompile(`(?:^|/)games/versions/([^/:]+)\.v([1-9]\d{0,8})\.star$`)

// Latest returns the key of a game's file as it stands.
func Latest(name string) string { return keyPrefix + name }

// Key returns what pages call a game, given its Spec's name. That differs only for a
// version of one of the owner's games.
func Key(game string) string {
	if m := versionPath.FindStringSubmatch(filepath.ToSlash(game)); m != nil {
		return keyPrefix + m[1] + ":" + m[2]
	}
	return game
}

// Split returns the parts of a key, or of a Spec's name that has one. The version is 0
// for the file as it stands.
func Split(game string) (name string, version int, ok bool) {
	rest, ok := strings.CutPrefix(Key(game), keyPrefix)
	name, number, numbered := strings.Cut(rest, ":")
	version, _ = strconv.Atoi(number)
	if !ok || !isName(name) || numbered && version < 1 {
		return "", 0, false
	}
	return name, version, true
}

// VersionOf returns "version 3" for a version of one of the owner's games, and "" for
// any other game.
func VersionOf(game string) string {
	if _, version, _ := Split(game); version > 0 {
		return fmt.Sprint("version ", version)
	}
	return ""
}

// EditPath returns the address of a game's editor, or "" if the game is not the owner's.
func EditPath(game string) string {
	if name, _, ok := Split(game); ok {
		return "/mine/" + url.PathEscape(name)
	}
	return ""
}

// isName reports whether a game's file can have this name, less its extension.
func isName(name string) bool {
	return filepath.IsLocal(name) && !strings.HasPrefix(name, ".") && !strings.ContainsAny(name, "/\\:\x00")
}
