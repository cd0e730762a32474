package report

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	vgdraw "gonum.org/v1/plot/vg/draw"
)

// Scatter holds two measures of the same things against each other, on one logarithmic scale, with
// the diagonal where they are equal. It leaves out the points that are not positive.
type Scatter struct {
	Axes
	Points plotter.XYs
}

func dots(points plotter.XYs, colour color.Color) *plotter.Scatter {
	return &plotter.Scatter{XYs: points, GlyphStyle: vgdraw.GlyphStyle{Color: colour, Radius: vg.Points(2.5), Shape: vgdraw.CircleGlyph{}}}
}

func (s Scatter) plot() (*plot.Plot, error) {
	p := s.newPlot()
	points := slices.DeleteFunc(slices.Clone(s.Points), func(at plotter.XY) bool { return at.X <= 0 || at.Y <= 0 })
	if len(points) == 0 {
		return p, nil
	}
	left, right, bottom, top := plotter.XYRange(points)
	least, most := min(left, bottom), max(right, top)
	diagonal, err := plotter.NewLine(plotter.XYs{{X: least, Y: least}, {X: most, Y: most}})
	if err != nil {
		return nil, err
	}
	p.Add(plotter.NewGrid(), diagonal, dots(points, colours[0]))
	logarithmic(&p.X)
	logarithmic(&p.Y)
	return p, nil
}
