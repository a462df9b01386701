package folder

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/bluffsim/bluffsim/experiments/internal/manifest"
	"github.com/bluffsim/bluffsim/experiments/internal/runner"
	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/internal/plainfile"
	"github.com/bluffsim/bluffsim/internal/usage"
	"github.com/bluffsim/bluffsim/results"
	"github.com/bluffsim/bluffsim/results/display"
)

// A savedFinding is the file that keeps a finding for a later release, whose
// method may ask for other games and so be unable to work it out again.
type savedFinding struct {
	Games int64 // that it counts; first, so that it can be read alone
	results.Finding
}

func encodeFinding(out io.Writer, finding results.Finding, games int64) error {
	// JSON has no infinity, which a mark that is open on one side may hold.
	charts := finding.Charts
	finding.Charts = nil
	for _, c := range charts {
		if _, err := json.Marshal(c); err == nil {
			finding.Charts = append(finding.Charts, c)
		}
	}
	return display.Encoder(out).Encode(savedFinding{games, finding})
}

// outdateFinding marks the stored finding as partial, because the run has grown.
func (f *Folder) outdateFinding() error {
	finding := f.StoredFinding()
	if finding == nil || finding.Partial {
		return nil
	}
	games := f.savedGames()
	finding.Partial = true
	finding.Warnings = slices.Insert(finding.Warnings, 0, fmt.Sprintf("Partial result from %s: the run was extended since.", results.Plural(games, "game")))
	return f.writeFinding(*finding, games)
}

// writeFinding follows the summary, to which it leaves the data if that is large.
func (f *Folder) writeFinding(finding results.Finding, games int64) error {
	if info, err := os.Stat(f.path(summaryFile)); err == nil && info.Size() > display.Large {
		finding.Data = nil
	}
	return atomicfile.Render(f.path(findingFile), func(w io.Writer) error { return encodeFinding(w, finding, games) })
}

// summaryData returns the summary without the keys that all findings share,
// which come last, or nil if it cannot be read.
func (f *Folder) summaryData() json.RawMessage {
	text, err := plainfile.Read(f.path(summaryFile), manifest.MaxJSON)
	if err != nil || manifest.CheckShape(text) != nil {
		return nil
	}
	in := json.NewDecoder(bytes.NewReader(text))
	end, ok := seekKey(in, "finding")
	if !ok {
		return nil
	}
	return append(bytes.TrimRight(text[:end], ", \r\n"), '}')
}

// SavedDigest returns the digest that the summary shows, if the summary is the
// result of so many games.
func (f *Folder) SavedDigest(games int64) string {
	if games != f.savedGames() {
		return ""
	}
	digest, _ := topValue[string](f.path(summaryFile), "digest")
	return digest
}

// savedGames returns how many games the saved result counts, or 0 if there is
// none. In format 1 only the summary says.
func (f *Folder) savedGames() int64 {
	if games, ok := topValue[int64](f.path(findingFile), "Games"); ok {
		return games
	}
	games, _ := topValue[int64](f.path(summaryFile), "games")
	return games
}

func (f *Folder) savedIsPartial() bool {
	partial, ok := topValue[bool](f.path(findingFile), "Partial")
	if !ok {
		partial, _ = topValue[bool](f.path(summaryFile), "partial")
	}
	return partial
}

// topValue reads a file of JSON as far as one key of its outermost object.
func topValue[T any](path, key string) (value T, ok bool) {
	file, _, err := plainfile.Open(path, math.MaxInt64)
	if err != nil {
		return value, false
	}
	defer func() { _ = file.Close() }() // it was only read
	in := json.NewDecoder(io.LimitReader(file, manifest.MaxJSON))
	if _, ok := seekKey(in, key); !ok {
		return value, false
	}
	err = in.Decode(&value)
	return value, err == nil
}

// seekKey reads an object up to the value of one of its keys. It returns where
// the member before that one ends.
func seekKey(in *json.Decoder, key string) (before int64, ok bool) {
	if open, _ := in.Token(); open != json.Delim('{') {
		return 0, false
	}
	for in.More() {
		before = in.InputOffset()
		name, err := in.Token()
		if name == key {
			return before, true
		}
		if err != nil || in.Decode(new(json.RawMessage)) != nil {
			break
		}
	}
	return 0, false
}

// lostGames returns an error if the folder holds fewer games than its saved
// result counts. The games must have been scanned.
func (f *Folder) lostGames() error {
	held, saved := runner.Games(f.Games.Stored()), f.savedGames()
	if held >= saved {
		return nil
	}
	err := usage.Errorf("the saved result counts %s, but the run's folder %s holds only %s, so the result is left as it is. Put the missing files back",
		results.Plural(saved, "game"), gamesDir, results.Count(held))
	return usage.Advise(err, "To play their games again", "resume")
}

// StoredFinding returns the finding that was last saved, or nil if none can be read.
func (f *Folder) StoredFinding() *results.Finding {
	text, err := plainfile.Read(f.path(findingFile), manifest.MaxJSON)
	if err != nil || manifest.CheckShape(text) != nil {
		return nil
	}
	var stored struct {
		results.Finding
		Data json.RawMessage
	}
	in := json.NewDecoder(bytes.NewReader(text))
	in.UseNumber() // a seed needs all 64 bits
	if in.Decode(&stored) != nil {
		return nil
	}
	if string(stored.Data) == "null" {
		stored.Data = f.summaryData()
	}
	if !bytes.HasPrefix(stored.Data, []byte(`{"`)) {
		return nil
	}
	stored.Finding.Data = stored.Data
	for _, row := range stored.Sheet {
		for i, value := range row {
			switch value := value.(type) {
			case json.Number:
				if x, err := value.Float64(); err == nil && strings.ContainsAny(string(value), "eE") {
					row[i] = x // CSV writes no exponents
				}
			case []any, map[string]any:
				return nil
			}
		}
	}
	return &stored.Finding
}
