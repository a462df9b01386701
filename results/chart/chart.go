// Package chart draws a results.Chart as PNG and SVG, in one colour-blind-safe
// theme, on gonum/plot's canvases.
//
// A chart is laid out for a width, from the top down, and is as tall as its
// content needs. Any chart can be drawn: values that are not finite are left
// out, and labels that do not fit are shortened.
package chart

import (
	"bytes"
	"errors"
	"fmt"
	"html"
	"image/png"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/bluffsim/bluffsim/internal/atomicfile"
	"github.com/bluffsim/bluffsim/results"
)

// The widths that charts are laid out for, in points.
const (
	Wide   = 640 // a page, and the saved files
	Narrow = 330 // a phone
)

// tallest bounds the height of a plot area that can be squeezed, in points.
const tallest = 1000

// Save writes NAME.png and NAME.svg into dir for each chart.
func Save(dir string, charts []results.Chart) error {
	for i := range charts {
		c := &charts[i]
		if !filepath.IsLocal(c.Name) || filepath.Base(c.Name) != c.Name {
			return fmt.Errorf("%q cannot name a chart's file", c.Name)
		}
		s := layOut(c, Wide)
		drawing := s.svg(c.Title)
		s.explainBoxes()
		picture, err := s.png()
		if err != nil {
			return err
		}
		path := filepath.Join(dir, c.Name)
		if err := errors.Join(atomicfile.Write(path+".png", picture), atomicfile.Write(path+".svg", []byte(drawing))); err != nil {
			return err
		}
	}
	return nil
}

// SVG returns a chart as an svg element. Its text is escaped and it has no ids,
// so any number of them can stand in one page.
func SVG(c *results.Chart, width float64) string { return layOut(c, width).svg(c.Title) }

func layOut(c *results.Chart, width float64) *sheet {
	s := newSheet(width)
	s.paragraph(c.Title, titleStyle)
	s.paragraph(c.Note, noteStyle)
	s.y += 12
	var drawn bool
	switch {
	case len(c.Bars) > 0:
		drawn = s.bars(c)
	case len(c.Bins) > 0:
		drawn = s.histogram(c)
	case len(c.Curves) > 0:
		drawn = s.curves(c)
	case c.Heat != nil:
		drawn = s.heat(c)
	case c.Graph != nil:
		drawn = s.graph(c.Graph)
	}
	if !drawn {
		s.paragraph("There is nothing to draw.", noteStyle)
	}
	s.y += s.left
	return s
}

func (s *sheet) png() ([]byte, error) {
	canvas := vgimg.NewWith(vgimg.UseWH(s.size()), vgimg.UseDPI(144))
	s.paint(oneFont{canvas})
	var b bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, canvas.Image())
	return b.Bytes(), err
}

// svg gives gonum's drawing a root element of our own, which names the picture
// for screen readers and lists fonts that have the same widths as ours.
func (s *sheet) svg(title string) string {
	width, height := s.size()
	canvas := vgsvg.New(width, height)
	canvas.SetColor(paper)
	canvas.Fill(vg.Rectangle{Max: vg.Point{X: width, Y: height}}.Path())
	s.paint(canvas)
	var b strings.Builder
	_, _ = canvas.WriteTo(&b) // a Builder never fails
	_, body, _ := strings.Cut(b.String(), "<g ")
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]gpt" height="%[2]gpt" viewBox="0 0 %[1]g %[2]g" role="img" `+
		`font-family="Liberation Sans, Arial, Helvetica, sans-serif">`+"\n<title>%[3]s</title>\n<g %[4]s",
		width, height, html.EscapeString(clean(title)),
		strings.ReplaceAll(body, `style="font-family:Liberation Sans;font-variant:normal;`, `style="`))
}
