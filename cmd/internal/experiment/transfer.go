package experiment

import (
	"context"
	"fmt"

	"github.com/seapearl/seapearl-go/cmd/internal/evaluate"
	"github.com/seapearl/seapearl-go/cmd/internal/family"
	"github.com/seapearl/seapearl-go/cmd/internal/report"
	"github.com/seapearl/seapearl-go/search/train"
)

const transferRounds, cellCount = 20, 20

// transfer trains on small graphs, and measures on a grid of larger, sparser and denser ones.
func (e *Experiment) transfer(ctx context.Context) (report.Section, error) {
	e.Announce("colouring: transfer")
	section := report.Section{
		Heading: "Transfer",
		Text: "MCTS+RL is trained on graphs of 10 vertices and density 0.2 (narrow), or with those means (broad). " +
			"Eta is the area between its profile on the narrow distribution and its profile on another, over the decimal " +
			"logarithm of failures. As that also grows with plain hardness, the ratio of its mean nodes to lex's stands beside it.",
	}
	home := family.Colouring{Vertices: 10, Density: 0.2}
	strategies := []evaluate.Strategy{evaluate.Baselines("")[1]}
	for _, name := range []string{"narrow", "broad"} {
		d := home
		d.Broad = name == "broad"
		c, err := e.train(ctx, d, train.MCTS, e.scaled(trainingCount), transferRounds, 1)
		if err != nil {
			return section, err
		}
		strategies = append(strategies, e.underMCTS(name, c))
	}
	atHome, err := e.compare(ctx, home, cellCount, strategies)
	if err != nil {
		return section, err
	}
	var grid [][]*evaluate.Results
	var rows, columns []string
	for _, density := range []float64{0.1, 0.2, 0.4, 0.6} {
		var row []*evaluate.Results
		rows, columns = append(rows, fmt.Sprint(density)), nil
		for _, vertices := range []int{10, 20, 30, 40} {
			results, err := e.compare(ctx, family.Colouring{Vertices: vertices, Density: density}, cellCount, strategies)
			if err != nil {
				return section, err
			}
			row = append(row, results)
			columns = append(columns, fmt.Sprint(vertices))
		}
		grid = append(grid, row)
	}
	draw := func(title string, centre, reach float64, value func(*evaluate.Results) float64) {
		chart := report.HeatMap{Axes: report.Axes{Title: title, X: "vertices", Y: "density"}, Columns: columns, Rows: rows, Centre: centre, Reach: reach}
		for _, row := range grid {
			values := make([]float64, len(row))
			for i, results := range row {
				values[i] = value(results)
			}
			chart.Values = append(chart.Values, values)
		}
		section.Charts = append(section.Charts, chart)
	}
	for s := 1; s < len(strategies); s++ {
		// The area between two distribution functions is the difference of their means.
		draw("Eta after "+strategies[s].Name+" training", 0, 3, func(r *evaluate.Results) float64 {
			return r.MeanLogFailures(s) - atHome.MeanLogFailures(s)
		})
		draw("Nodes over lex's after "+strategies[s].Name+" training", 1, 1, func(r *evaluate.Results) float64 {
			return r.Mean(s, evaluate.Nodes) / max(1, r.Mean(0, evaluate.Nodes))
		})
	}
	return section, nil
}
