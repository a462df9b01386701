package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine/gamefile"
	"github.com/bluffsim/bluffsim/engine/games"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// starters lists the files that a new game can start from.
var starters = sync.OnceValue(func() (options []form.Option) {
	for _, name := range games.Names() {
		source, _ := games.Source(name) // the package's tests read and compile each
		spec, _ := gamefile.Compile(name, source)
		option := form.Option{Value: name, Label: spec.Title, Help: form.Sentence(spec.Help)}
		if name == games.Blank {
			option.Label, option.Help = "A blank game", "A very small one, with comments that explain it."
		}
		options = append(options, option)
	}
	return options
})

// myGamesPage lists the owner's games, and starts a new one.
func (s *Server) myGamesPage(w http.ResponseWriter, r *http.Request) error {
	f := form.New(r.PostForm)
	if r.Method == http.MethodPost {
		name, err := s.mine.Create(f.Text("title", ""), f.Text("from", games.Blank))
		if err == nil {
			return redirect(w, r, editPath(name))
		} else if !usage.Is(err) {
			return err
		}
		f.Fail("title", err.Error())
	}
	var rows, removed []gameRow
	for _, entry := range s.mine.List() {
		row := gameRow{Link: editPath(entry.Name), Title: entry.Name, Art: "cards", Who: entry.Name + gamefile.Extension, State: "Has a mistake", When: entry.Changed}
		if entry.Spec != nil {
			row.Title, row.Art, row.State = title(entry.Spec), emblem(entry.Spec), ""
		}
		rows = append(rows, row)
	}
	for _, name := range s.mine.Removed() {
		removed = append(removed, gameRow{Link: editPath(name) + "/versions", Title: name})
	}
	return show(w, r, formStatus(f), "my-games", page{Title: "My games", Tab: "mine", Data: map[string]any{
		"Games": rows, "Removed": removed, "Title": f.Box("title", "Its title", "", ""), "From": f.Choice("from", "Start from", starters(), games.Blank),
	}})
}

func editPath(name string) string { return mygames.EditPath(mygames.Latest(name)) }

// versionsPage lists a game's versions, and shows what changed between two. Version 0
// stands for the file as it is now.
func (s *Server) versionsPage(w http.ResponseWriter, r *http.Request) error {
	name, f := r.PathValue("name"), form.New(r.Form)
	file, err := s.mine.Read(name)
	removed, versions := errors.Is(err, mygames.ErrNoGame), s.mine.Versions(name)
	if err != nil && (!removed || len(versions) == 0) {
		return err
	}
	type row struct {
		mygames.Version
		Current bool
	}
	var rows []row
	texts, options, earlier := map[string]string{"0": file.Text}, []form.Option{{Value: "0", Label: "The game as it is now"}}, ""
	for _, v := range versions {
		number := strconv.Itoa(v.Number)
		if texts[number], err = s.mine.Text(name, v.Number); err != nil {
			return err
		}
		rows, options = append(rows, row{v, texts[number] == file.Text}), append(options, form.Option{Value: number, Label: "Version " + number})
		if texts[number] != file.Text {
			earlier = cmp.Or(earlier, number)
		}
	}
	from, to := f.Text("from", cmp.Or(earlier, "0")), f.Text("to", "0")
	before, ok1 := texts[from]
	after, ok2 := texts[to]
	if !ok1 || !ok2 {
		return mygames.ErrNoGame
	}
	return show(w, r, http.StatusOK, "versions", page{Title: fmt.Sprint("Versions of ", name, gamefile.Extension), Tab: "mine", Data: map[string]any{
		"Path": editPath(name), "Key": mygames.Latest(name), "Removed": removed, "Versions": rows, "Changes": changes(before, after),
		"From": f.Choice("from", "Compare", options, from), "To": f.Choice("to", "with", options, to),
	}})
}

// changes returns the lines that differ between two texts, among their neighbours.
func changes(before, after string) []diffLine {
	const header = 4 // lines, with the first hunk's
	lines := diffLines(string(diff.Diff("", []byte(before+"\n"), "", []byte(after+"\n"))))
	return lines[min(header, len(lines)):]
}

func (s *Server) versionAction(w http.ResponseWriter, r *http.Request) (err error) {
	name := r.PathValue("name")
	back := editPath(name)
	switch r.PathValue("action") {
	case "keep":
		_, err = s.mine.Keep(name)
		back += "/versions"
	case "restore":
		number, _ := strconv.Atoi(r.PostFormValue("version")) // there is no version 0
		err = s.mine.Restore(name, number)
	case "remove":
		err, back = s.mine.Remove(name), "/mine"
	default:
		return errNoPage
	}
	if err != nil {
		return err
	}
	return redirect(w, r, back)
}
