package report

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// colours are Okabe and Ito's, which colour-blind readers can tell apart.
var colours = []color.RGBA{
	{0, 114, 178, 255}, {230, 159, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {86, 180, 233, 255}, {213, 94, 0, 255}, {0, 0, 0, 255},
}

// Series is one line. Those of one name share a colour and an entry in the legend.
type Series struct {
	Name   string
	Points plotter.XYs
	// Faint draws a broad, pale line, to go with another of its name.
	Faint bool
}

// Lines is a line chart. A logarithmic axis leaves out the points that are not positive.
type Lines struct {
	Axes
	LogX, LogY bool
	// Steps holds each level until the next point.
	Steps bool
	// Marks puts a dot on each point, and fits the vertical axis to them rather than to zero.
	Marks  bool
	Series []Series
}

// Profile returns the share of total instances that are done within each effort, as steps up to limit.
func Profile(name string, efforts []float64, total int, limit float64) Series {
	series := Series{Name: name}
	for i, effort := range slices.Sorted(slices.Values(efforts)) {
		series.Points = append(series.Points, plotter.XY{X: effort, Y: float64(i+1) / float64(total)})
	}
	series.Points = append(series.Points, plotter.XY{X: limit, Y: float64(len(efforts)) / float64(total)})
	return series
}

func (c Lines) plot() (*plot.Plot, error) {
	p := c.newPlot()
	p.Add(plotter.NewGrid())
	var names []string
	styles := map[string]int{} // an empty series keeps its colour, so that charts agree
	for _, series := range c.Series {
		if _, seen := styles[series.Name]; !seen {
			styles[series.Name] = len(styles)
		}
		points := slices.DeleteFunc(slices.Clone(series.Points), func(at plotter.XY) bool { return c.LogX && at.X <= 0 || c.LogY && at.Y <= 0 })
		if len(points) == 0 {
			continue
		}
		line, err := plotter.NewLine(points)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", c.Title, err)
		}
		if !slices.Contains(names, series.Name) {
			names = append(names, series.Name)
			// The padding is for a browser that draws the name in a wider font.
			p.Legend.Add(series.Name+strings.Repeat(" ", 1+len(series.Name)/2), line)
		}
		style := styles[series.Name]
		line.Color = colours[style%len(colours)]
		line.Dashes = plotutil.Dashes(style % 3)
		line.Width = vg.Points(1.5)
		if c.Steps {
			line.StepStyle = plotter.PostStep
		}
		if series.Faint {
			line.Color = pale(colours[style%len(colours)])
			line.Dashes = nil
			line.Width = vg.Points(3)
		}
		p.Add(line)
		if c.Marks && (!series.Faint || points[0] == points[len(points)-1]) {
			p.Add(dots(points, line.Color))
		}
	}
	if len(names) == 0 {
		return p, nil
	}
	p.Legend.Top = true
	p.Legend.TextStyle.Font.Size = vg.Points(10)
	p.Legend.Padding = vg.Points(2)
	// The axis runs on to the right, to make room for the legend.
	const legendRoom = 0.5
	if c.LogY {
		logarithmic(&p.Y)
	} else if !c.Marks {
		p.Y.Min = min(p.Y.Min, 0)
	}
	if c.LogX {
		logarithmic(&p.X)
		p.X.Max *= math.Pow(p.X.Max/p.X.Min, legendRoom)
	} else {
		p.X.Max += legendRoom * (p.X.Max - p.X.Min)
	}
	return p, nil
}

func logarithmic(axis *plot.Axis) {
	const margin = 1.2
	axis.Scale = plot.LogScale{}
	axis.Min /= margin
	axis.Max *= margin
	axis.Tick.Marker = plot.TickerFunc(logTicks)
}

// logTicks starts at the decade that holds lo. Gonum's rounds a negative exponent up, and so leaves that decade bare.
func logTicks(lo, hi float64) (ticks []plot.Tick) {
	for exponent := int(math.Floor(math.Log10(lo))); math.Pow10(exponent) <= hi; exponent++ {
		for digit := 1; digit < 10; digit++ {
			tick := plot.Tick{Value: float64(digit) * math.Pow10(exponent)}
			// A short axis may hold one power of ten, or none.
			if digit == 1 || hi < 5*lo || hi < 100*lo && (digit == 2 || digit == 5) {
				tick.Label = strconv.FormatFloat(tick.Value, 'g', 6, 64)
			}
			if lo <= tick.Value && tick.Value <= hi {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

func pale(c color.RGBA) color.Color {
	const opacity = 90
	return color.NRGBA{c.R, c.G, c.B, opacity}
}

// HeatMap shows Values[row][column], the first row at the bottom: blue below Centre, red above.
type HeatMap struct {
	Axes
	Columns, Rows []string
	Values        [][]float64
	// Reach is how far from Centre the colours are strongest.
	Centre, Reach float64
}

// cells is a HeatMap as gonum's grid.
type cells struct{ *HeatMap }

func (c cells) Dims() (columns, rows int) { return len(c.Columns), len(c.Rows) }
func (c cells) X(column int) float64      { return float64(column) }
func (c cells) Y(row int) float64         { return float64(row) }
func (c cells) Z(column, row int) float64 {
	return max(-1, min((c.Values[row][column]-c.Centre)/c.Reach, 1))
}

func (h HeatMap) plot() (*plot.Plot, error) {
	p := h.newPlot()
	heat := plotter.NewHeatMap(cells{&h}, moreland.SmoothBlueRed().Palette(101))
	heat.Min, heat.Max = -1.3, 1.3 // the ends of the palette are too dark for the labels
	var cellLabels plotter.XYLabels
	for row, values := range h.Values {
		for column, value := range values {
			cellLabels.XYs = append(cellLabels.XYs, plotter.XY{X: float64(column), Y: float64(row)})
			cellLabels.Labels = append(cellLabels.Labels, fmt.Sprintf("%.2f", value))
		}
	}
	labels, err := plotter.NewLabels(cellLabels)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", h.Title, err)
	}
	for i := range labels.TextStyle {
		labels.TextStyle[i].XAlign = text.XCenter
		labels.TextStyle[i].YAlign = text.YCenter
	}
	p.Add(heat, labels)
	p.NominalX(h.Columns...)
	p.NominalY(h.Rows...)
	return p, nil
}
