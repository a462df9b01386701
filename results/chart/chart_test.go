package chart

import (
	"bytes"
	"encoding/xml"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/bluffsim/bluffsim/results"
)

// texts returns what an XML parser finds written in a picture.
func texts(t *testing.T, svg string) (all []string) {
	t.Helper()
	for d := xml.NewDecoder(strings.NewReader(svg)); d.InputOffset() < int64(len(svg)); {
		token, err := d.Token()
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.CharData:
			all = append(all, string(token))
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "g", "path", "text"}, token.Name.Local) {
				t.Fatalf("a stray element: %s", token.Name.Local)
			}
			for _, a := range token.Attr {
				if a.Name.Local == "id" || strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf") {
					t.Fatalf("a stray attribute: %s=%s", a.Name.Local, a.Value)
				}
			}
		}
	}
	return all
}

// TestGallery also saves every chart, to look at, in the folder $GALLERY.
func TestGallery(t *testing.T) {
	for _, c := range gallery() {
		for _, width := range []float64{Wide, Narrow} {
			s := layOut(&c, width)
			for i, l := range s.labels {
				if !(box{0, 0, width, s.y}).holds(l.box) {
					t.Errorf("%s at %v: %q leaves the picture", c.Name, width, l.text)
				}
				for _, other := range s.labels[:i] {
					if l.overlaps(other.box) {
						t.Errorf("%s at %v: %q overprints %q", c.Name, width, l.text, other.text)
					}
				}
			}
			svg := s.svg(c.Title)
			if svg != SVG(&c, width) {
				t.Errorf("%s differs when drawn again", c.Name)
			}
			written := texts(t, svg)
			for _, want := range map[string][]string{
				"two-bars":   {"mcts", "70.0%", "69.1% to 70.9%", "fair share", "0%"},
				"many-bars":  {"agent 1", "agent 64", "−419", "−444 to −394"},
				"odd-bars":   oddLabels[:3],
				"curves":     {"6 players", "goal", "boxed game"},
				"log":        {"0.001", "1,000"},
				"dots":       numbered("bluffer:rate=0.%d", 1, 8),
				"categories": {"once round"},
				"cross-6":    {"88%", "win rate"},
				"verdicts":   {"fail", "undecided", "pass"},
				"empty":      {"There is nothing to draw."},
			}[c.Name] {
				if !slices.Contains(written, want) {
					t.Errorf("%s at %v lacks %q", c.Name, width, want)
				}
			}
		}
	}
	if dir := os.Getenv("GALLERY"); dir != "" {
		if err := Save(dir, gallery()); err != nil {
			t.Fatal(err)
		}
	}
}

func TestSavedBarsAreAsLongAsTheirValues(t *testing.T) {
	charts := []results.Chart{{Name: "bars", Bars: []results.Bar{{Estimate: about(9, 0)}, {Estimate: about(-3, 0)}}}}
	var files [2][]byte
	dir := t.TempDir()
	for i := range files {
		err := Save(dir, charts)
		if files[i], _ = os.ReadFile(filepath.Join(dir, "bars.png")); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) != 2 || !bytes.Equal(files[0], files[1]) {
		t.Errorf("saving twice left %v, or other bytes", left)
	}
	picture, err := png.Decode(bytes.NewReader(files[0]))
	if err != nil {
		t.Fatal(err)
	}
	area := map[color.Color]float64{}
	for y := range picture.Bounds().Dy() {
		for x := range picture.Bounds().Dx() {
			area[color.NRGBAModel.Convert(picture.At(x, y))]++
		}
	}
	if ratio := area[sky] / area[orange]; !(math.Abs(ratio-3) < 0.05) {
		t.Errorf("the bars of 9 and -3 are as %v to 1", ratio)
	}
	if Save(dir, []results.Chart{{Name: "../bars"}}) == nil {
		t.Error("a chart was saved outside its folder")
	}
}

func TestAPNGSaysWhatItsFontLacks(t *testing.T) {
	for name, want := range map[string]bool{"Zoë Осторожный": false, "貪欲": true} {
		s := layOut(&results.Chart{Bars: []results.Bar{{Label: name, Estimate: about(1, 0)}}}, Wide)
		s.explainBoxes()
		if got := strings.Contains(s.labels[len(s.labels)-1].text, "SVG"); got != want {
			t.Errorf("%s: the note is there: %v", name, got)
		}
	}
}

func TestACrowdKeepsItsLabelsAndSize(t *testing.T) {
	names := numbered("agent %d", 1, 64)
	dots := results.Chart{Curves: curvesOf(names, 1, func(c, _ float64) (float64, results.Estimate) { return math.Mod(c, 3), about(c, 2) })}
	written := texts(t, SVG(&dots, Wide))
	if lost := slices.DeleteFunc(names, func(name string) bool { return slices.Contains(written, name) }); len(lost) > 0 {
		t.Errorf("%v have no label", lost)
	}
	rows := results.Chart{Heat: &results.Heat{Cells: cellsOf(2500, 2, func(i, _ float64) results.HeatCell { return results.HeatCell{Value: i} })}}
	if height := layOut(&rows, Wide).y; height > 2*Wide {
		t.Errorf("2,500 rows are %v points tall", height)
	}
}

func TestTicks(t *testing.T) {
	for _, c := range []struct {
		axis   results.Axis
		lo, hi float64
		want   string
	}{
		{results.Axis{Percent: true}, 0, 0.71, "0% 20% 40% 60% 80%"},
		{results.Axis{Percent: true}, 0.4995, 0.5003, "49.94% 49.96% 49.98% 50% 50.02% 50.04%"},
		{results.Axis{Percent: true}, 0, 0, "0% 20% 40% 60% 80% 100%"},
		{results.Axis{Percent: true}, 1, 1, "90% 92% 94% 96% 98% 100%"},
		{results.Axis{}, 3, 5, "3 4 5"},
		{results.Axis{}, -0.3, 0.1, "−0.3 −0.2 −0.1 0 0.1"},
		{results.Axis{}, 0, 40000, "0 10,000 20,000 30,000 40,000"},
		{results.Axis{Log: true}, 3, 40, "2 5 10 20 50"},
		{results.Axis{Log: true}, 2e-7, 0.001, "1e−7 1e−6 0.00001 0.0001 0.001"},
	} {
		s := newScale(c.axis)
		s.include(c.lo, c.hi)
		s.divide(5, true)
		if got := strings.Join(s.labels(), " "); got != c.want {
			t.Errorf("%v to %v: got %s, want %s", c.lo, c.hi, got, c.want)
		}
	}
}

func TestAnyValuesCanBeDrawn(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	values := []float64{0, 0, 1, 1, 1 + 1e-15, 1 + 1e-8, -1, 0.5, 7, 1e-300, 2e-100, 1e99, -1e99, math.MaxFloat64, math.Inf(1), math.Inf(-1), math.NaN()}
	value := func() float64 { return values[r.IntN(len(values))] }
	estimate := func() results.Estimate { return results.Estimate{Mean: value(), CI: [2]float64{value(), value()}} }
	axis := func() results.Axis {
		return results.Axis{Percent: r.IntN(2) == 0, Log: r.IntN(2) == 0, Names: oddLabels[:r.IntN(2)*r.IntN(5)]}
	}
	for i := range 1000 {
		c := results.Chart{X: axis(), Y: axis(), Marks: []results.Mark{{Label: "mark", From: value(), To: value(), OnY: r.IntN(2) == 0}}}
		switch labels := oddLabels[:r.IntN(4)]; i % 4 {
		case 0:
			c.Bars = barsOf(labels, func(float64) results.Estimate { return estimate() })
		case 1:
			c.Bins = []results.Bin{{From: value(), To: value(), Share: value()}, {From: value(), To: value(), Share: value()}}
		case 2:
			c.Curves = curvesOf(labels, r.IntN(4), func(_, _ float64) (float64, results.Estimate) { return value(), estimate() })
		case 3:
			c.Heat = &results.Heat{Scale: axis(), Mid: new(value()), Cells: cellsOf(r.IntN(3), r.IntN(3), func(_, _ float64) results.HeatCell {
				return results.HeatCell{Value: value()}
			})}
		}
		if written := strings.Join(texts(t, SVG(&c, Narrow)), " "); strings.Contains(written, "NaN") || strings.Contains(written, "Inf") {
			t.Fatalf("%+v reads %s", c, written)
		}
	}
}

func BenchmarkSaveMatch(b *testing.B) {
	dir, charts := b.TempDir(), gallery()[:len(matchCharts())]
	b.ReportAllocs()
	for b.Loop() {
		if err := Save(dir, charts); err != nil {
			b.Fatal(err)
		}
	}
}
