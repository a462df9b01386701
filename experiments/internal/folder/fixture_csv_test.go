package folder_test

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/experiments/internal/export"
	"github.com/bluffsim/bluffsim/experiments/internal/folder"
	"github.com/bluffsim/bluffsim/sim"
)

func TestFixturesExportAsTheirReleaseDid(t *testing.T) {
	sheets, _ := filepath.Glob(filepath.Join("testdata", "format*", "*.csv"))
	if len(sheets) < 6 {
		t.Fatal("fixtures are missing:", sheets)
	}
	methods := folder.Searching(2)
	maps.Copy(methods, folder.FixtureMethods)
	for _, path := range sheets {
		f, err := folder.Open(strings.TrimSuffix(path, ".csv"), folder.Program{Catalog: new(sim.Catalog), Methods: methods, Say: t.Logf})
		if err != nil {
			t.Fatal(err)
		}
		var got bytes.Buffer
		want, err := os.ReadFile(path)
		if err := errors.Join(err, export.CSV(t.Context(), f, &got)); err != nil || !bytes.Equal(got.Bytes(), want) {
			t.Errorf("%s has changed (%v)", path, err)
		}
	}
}
