package ask

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
)

// Playtest files are kept in this folder of the runs folder, up to so many bytes in all.
const (
	playtestFolder = "playtests"
	mostPlaytests  = 256 << 20
)

// Pace is the field that says where the minutes come from.
func (q *Question) Pace() form.Field {
	options := []form.Option{{Value: "assumed", Label: "An assumed pace", Help: "Seconds for each move that nobody has measured."}}
	if q.Playtests > 0 {
		options = append(options, form.Option{
			Value: "playtests", Label: results.Plural(int64(q.Playtests), "playtest") + " held here", Help: "Fits the pace and the players to those games. Leave a spoiled one out under Games.",
		})
	}
	if q.Solo > 0 {
		options = append(options, form.Option{
			Value: "all", Label: results.Plural(int64(q.Playtests+q.Solo), "game") + " played here", Help: "With your own games against agents, which go faster than a real table.",
		})
	}
	options = append(options, form.Option{Value: "sheet", Label: "A playtest sheet", Help: "A row for each real game, with its players and minutes."})
	return q.Choice("pace", "How fast do people play?", options, q.preset.Get("pace"))
}

// Sheet is the field that names the sheet that was dropped in. Its help is the
// name that the file had.
func (q *Question) Sheet() form.Field {
	field := q.box("sheet", "", "")
	_, field.Help, _ = strings.Cut(field.Value, "-")
	return field
}

// pace returns the file to calibrate on, if any, and what it is in words.
func (q *Question) pace() (path, words string) {
	field, name, words := "pace", q.text("records"), "Fitted to the games played here"
	switch q.text("pace") {
	case "assumed":
		return "", "Assumed"
	case "sheet":
		field, name, words = "sheet", q.text("sheet"), "Fitted to "+q.Sheet().Help
		if name == "" {
			q.Fail(field, "choose a file, or drop one here")
		}
	default:
		if name == "" {
			q.Fail(field, "no such game has been played here yet")
		}
	}
	path, err := form.Inside(q.runs, filepath.Join(playtestFolder, name))
	if err != nil {
		q.Fail(field, err.Error())
	}
	return path, words
}

var notInFileName = regexp.MustCompile(`[^\pL\pN._-]+`)

// Keep stores a file of playtests, and returns its name. The name begins with
// the hash of its content, so the command of a run that used it stays true.
func Keep(runs, name string, data []byte) (string, error) {
	letters := []rune(notInFileName.ReplaceAllString(filepath.Base(name), "_"))
	name = fmt.Sprintf("%.6x-%s", sha256.Sum256(data), string(letters[max(len(letters)-50, 0):]))
	dir := filepath.Join(runs, playtestFolder)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return "", err
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	total := int64(len(data))
	for _, file := range files {
		if info, err := file.Info(); err == nil && file.Name() != name {
			total += info.Size()
		}
	}
	if total > mostPlaytests {
		return "", usage.Errorf("the files in %s have reached their limit of %d MiB; delete some", dir, mostPlaytests>>20)
	}
	return name, atomicfile.Write(filepath.Join(dir, name), data)
}
