// Package report writes measurements as text tables, as CSV, and as one self-contained HTML page with charts.
package report

import (
	"bytes"
	_ "embed" // for the template
	"encoding/base64"
	"html/template"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// Page is a whole report.
type Page struct {
	Title    string
	Sections []Section
}

// Section is a heading with whichever of the other parts are set.
type Section struct {
	Heading, Text string
	Table         Table
	Charts        []Chart
}

// Chart is a picture: Lines, a Scatter or a HeatMap.
type Chart interface {
	plot() (*plot.Plot, error)
}

// Axes name a chart and its two directions.
type Axes struct{ Title, X, Y string }

func (a Axes) newPlot() *plot.Plot {
	p := plot.New()
	p.Title.Text = a.Title
	p.X.Label.Text = a.X
	p.Y.Label.Text = a.Y
	return p
}

//go:embed page.html
var layout string

// WriteHTML saves the page.
func (p Page) WriteHTML(path string) error {
	page, err := template.New("page").Funcs(template.FuncMap{"draw": draw}).Parse(layout)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	if err := page.Execute(&text, p); err != nil {
		return err
	}
	return outfile.Write(path, text.Bytes())
}

type image struct {
	Title  string
	Source template.URL
}

// draw makes an SVG image. As an image it can neither run a script nor fetch anything.
func draw(chart Chart) (image, error) {
	p, err := chart.plot()
	if err != nil {
		return image{}, err
	}
	canvas, err := p.WriterTo(14*vg.Centimeter, 10*vg.Centimeter, "svg")
	if err != nil {
		return image{}, err
	}
	var svg bytes.Buffer
	_, err = canvas.WriteTo(&svg)
	return image{p.Title.Text, template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg.Bytes()))}, err
}
