package ask

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/bluffsim/bluffsim/cmd/internal/web/form"
	"github.com/bluffsim/bluffsim/cmd/internal/web/mygames"
	"github.com/bluffsim/bluffsim/engine"
	"github.com/bluffsim/bluffsim/internal/option"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// Blame marks the field that an error is about, and reports whether the error was
// one of input.
func (q *Question) Blame(err error) bool {
	if !usage.Is(err) {
		return false
	}
	name, item := usage.Where(err)
	field := "form"
	switch o := q.options.Find(name); {
	case o == nil:
	case widgetOf(o).field != nil:
		field = widgetOf(o).field(q, item)
	case isBox(o):
		field = fieldOf(o)
	}
	q.Fail(field, Say(err, q.options, q.Spec, q.runs))
	return true
}

// Say words an error for a page: its options by their labels, and with no path.
// game may be nil.
func Say(err error, options option.List, game *engine.Spec, runs string) string {
	if mistake, ok := errors.AsType[*engine.Mistake](err); ok && mistake.Meant {
		return mistake.Text
	}
	voice := usage.Voice{Marks: true, Option: func(name string) string {
		if o := options.Find(name); o != nil {
			return "“" + form.Capital(o.Label) + "”"
		}
		return name
	}}
	return Names(game, runs).Replace(voice.Say(err))
}

// Names gives the files that the app has chosen the names that its pages use. game may be nil.
func Names(game *engine.Spec, runs string) *strings.Replacer {
	var pairs []string
	if game != nil && mygames.VersionOf(game.Name) != "" {
		pairs = []string{game.Name, nameOf(game)}
	}
	return strings.NewReplacer(append(pairs, filepath.Clean(runs)+string(filepath.Separator), "")...)
}

// withoutRuns returns agents with their files named as a page names them, from the runs folder.
func (q *Question) withoutRuns(texts []string) []string {
	for i, text := range texts {
		texts[i] = strings.ReplaceAll(text, "="+filepath.Clean(q.runs)+string(filepath.Separator), "=")
	}
	return texts
}
