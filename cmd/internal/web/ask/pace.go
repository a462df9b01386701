package ask

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"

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
			Value: "playtests", Label: results.Plural(int64(q.Playtests), "playtest") + " held here", Help: "Fits the pace and the players to those games. Leave a spoiled one out under Tables.",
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
	field.Help = sheetName(field.Value)
	return field
}

var hashPrefix = regexp.MustCompile(`^[0-9a-f]{12}-`)

// sheetName is the inverse of Keep, as far as there is one.
func sheetName(kept string) string { return hashPrefix.ReplaceAllString(kept, "") }

func (q *Question) readPace() []string {
	name, missing := q.text("records"), "no such game has been played here yet"
	switch q.text("pace") {
	case "assumed":
		return nil
	case "sheet":
		name, missing = q.text("sheet"), "choose a file, or drop one here"
	}
	path, err := form.Inside(q.runs, filepath.Join(playtestFolder, name))
	if name == "" {
		q.Fail(q.paceField(""), missing)
	} else if err != nil {
		q.Fail(q.paceField(""), err.Error())
	}
	if name == "" || err != nil {
		return nil
	}
	return []string{path}
}

// writePace takes a file that has been kept. For any other the form asks anew.
func (q *Question) writePace(paths []string) {
	for _, path := range paths {
		q.Values().Set("pace", "sheet")
		if _, err := form.Inside(q.runs, filepath.Join(playtestFolder, filepath.Base(path))); err == nil {
			q.Values().Set("sheet", filepath.Base(path))
		}
	}
}

func (q *Question) paceField(string) string {
	if q.text("pace") == "sheet" {
		return "sheet"
	}
	return "pace"
}

var notInFileName = regexp.MustCompile(`[^\pL\pN ._-]+`)

// Keep stores a file of playtests, and returns its name. The name begins with
// the hash of its content, so the command of a run that used it stays true.
func Keep(runs, name string, data []byte) (string, error) {
	letters := []rune(notInFileName.ReplaceAllString(sheetName(filepath.Base(name)), "_"))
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
		return "", usage.Errorf("the playtests that the app keeps have reached their limit of %d MiB; delete some from its folder", mostPlaytests>>20)
	}
	return name, atomicfile.Write(filepath.Join(dir, name), data)
}
