package folder

import (
	"slices"

	"github.com/bluffsim/bluffsim/internal/inputs"
	"github.com/bluffsim/bluffsim/internal/usage"
)

// openFiles makes the folder's catalog read the run's own copies of its files.
func (f *Folder) openFiles() {
	f.files.Close()
	f.files = inputs.Open(f.Dir, f.AllFiles())
	f.Catalog = f.Catalog.WithFiles(f.files)
}

// keepFiles copies into the folder the input files that it lacks. Those that the
// manifest does not list yet, such as a network that was learned for a chosen
// cell, go into its history.
func (f *Folder) keepFiles() error {
	files := f.Catalog.Files()
	listed := map[string]bool{}
	for _, file := range f.AllFiles() {
		listed[file.Path] = true
	}
	for _, file := range files.List() {
		if !listed[file.Path] {
			f.History.Files, f.changed = append(f.History.Files, file), true
		}
	}
	return files.Keep(f.Dir)
}

// gatherFiles copies a merged run's files from whichever shards have them.
func (f *Folder) gatherFiles(shards []string) error {
	lacking := f.AllFiles()
	for _, dir := range shards {
		files := inputs.Open(dir, lacking)
		lacking = slices.DeleteFunc(lacking, func(file inputs.File) bool {
			_, err := files.Path(file.Path)
			return err == nil
		})
		err := files.Keep(f.Dir)
		if files.Close(); err != nil {
			return err
		}
	}
	for _, file := range lacking {
		f.Say("Warning: no shard has a sound copy of %s, so the merged run cannot be extended or verified without it.", usage.Quote(file.Path))
	}
	return nil
}
