package bench

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"gonum.org/v1/plot/plotter"

	"github.com/seapearl/seapearl-go/cmd/internal/report"
)

// maxSteps is about as many points as a line can show.
const maxSteps = 200

const anytimeLegend = "The target is the first solver's last objective. Sooner is how many times sooner it is reached than by " +
	"that solver, a miss counting as twice the limit. The primal integral is in seconds; its ratio is the first solver's over this one's."

const boundLegend = "A dot is a solution. The pale line of its colour is the bound that the solver claims, where it reports one. " +
	"A bound that is far from all solutions is left out."

// Write saves the CSV files and the page.
func (c *Campaign) Write(results []*Result) error {
	if err := c.checkReports(c.Dir); err != nil {
		return err
	}
	ranking := c.Ranking(results)
	anytime := c.Anytime(results)
	runs := runTable(results)
	page := report.Page{Title: pageTitle + filepath.Base(c.Dir), Sections: []report.Section{{
		Heading: "Ranking", Table: ranking,
		Text: fmt.Sprintf("%s, with %v. By the rules of the MiniZinc Challenge: more points are better, and less area.",
			c.Progress(), c.Limits),
	}}}
	if len(anytime) > 1 {
		page.Sections = append(page.Sections, report.Section{Heading: "Time to good solutions", Table: anytime, Text: anytimeLegend})
	}
	if alerts := c.Alerts(results); len(alerts) > 1 {
		page.Sections = append(page.Sections, report.Section{Heading: "Wrong answers, contradictions and errors", Table: alerts})
	}
	var cactus, scatter []report.Chart
	for _, class := range c.Classes {
		cactus = append(cactus, c.cactus(results, class))
		scatter = append(scatter, c.scatters(results, class)...)
	}
	for _, section := range []report.Section{
		{Heading: "Instances finished over time", Charts: cactus},
		{Heading: "Pairs of solvers", Text: "A dot is an instance. An unfinished run stands at the time limit.", Charts: scatter},
		{Heading: "Runs", Text: "Click a heading to sort.", Table: runs},
		{Heading: "Objective and bound over time", Text: boundLegend, Charts: objectives(results)},
	} {
		if len(section.Charts)+len(section.Table) > 0 {
			page.Sections = append(page.Sections, section)
		}
	}
	return errors.Join(
		ranking.WriteCSV(filepath.Join(c.Dir, rankingFile)),
		anytime.WriteCSV(filepath.Join(c.Dir, anytimeFile)),
		runs.WriteCSV(filepath.Join(c.Dir, runsFile)),
		solutionTable(results).WriteCSV(filepath.Join(c.Dir, solutionsFile)),
		page.WriteHTML(filepath.Join(c.Dir, PageFile)))
}

func (p Plan) cactus(results []*Result, class Class) report.Chart {
	chart := report.Lines{Axes: report.Axes{Title: "Class " + string(class), X: "seconds", Y: "share of instances finished"}, LogX: true, Steps: true}
	for _, solver := range p.Solvers {
		runs := scoredRuns(results, class, solver)
		var times []float64
		for _, r := range runs {
			if r.finished() {
				times = append(times, r.Seconds)
			}
		}
		chart.Series = append(chart.Series, report.Profile(solver, times, max(len(runs), 1), p.Seconds))
	}
	return chart
}

func (p Plan) scatters(results []*Result, class Class) []report.Chart {
	var charts []report.Chart
	for i, across := range p.Solvers {
		for _, up := range p.Solvers[i+1:] {
			chart := report.Scatter{Axes: report.Axes{Title: "Seconds to finish, class " + string(class), X: across, Y: up}}
			rival := scoredRuns(results, class, up)
			for k, r := range scoredRuns(results, class, across) {
				chart.Points = append(chart.Points, plotter.XY{X: r.timeUsed(p.Seconds), Y: rival[k].timeUsed(p.Seconds)})
			}
			charts = append(charts, chart)
		}
	}
	return charts
}

func objectives(results []*Result) []report.Chart {
	var charts []report.Chart
	for _, rivals := range contests(results) {
		first := rivals[0]
		if !first.Goal.optimises() {
			continue
		}
		chart := report.Lines{LogX: true, Steps: true, Marks: true, Axes: report.Axes{
			Title: fmt.Sprintf("%s, %s", first.Instance.label()+first.seedLabel(), first.Class), X: "seconds", Y: "objective to " + string(first.Goal),
		}}
		for _, r := range rivals {
			chart.Series = append(chart.Series, report.Series{Name: r.Solver, Points: r.points(r.steps())})
		}
		farthest := farthestBound(rivals)
		for _, r := range rivals {
			chart.Series = append(chart.Series, report.Series{Name: r.Solver, Points: r.points(r.boundsWithin(farthest)), Faint: true})
		}
		if slices.ContainsFunc(chart.Series, func(s report.Series) bool { return len(s.Points) > 0 }) {
			charts = append(charts, chart)
		}
	}
	return charts
}

// points run from the first step to the end of the run.
func (r *Run) points(steps []Step) (points plotter.XYs) {
	if len(steps) == 0 {
		return nil
	}
	add := func(seconds float64, step Step) {
		points = append(points, plotter.XY{X: min(seconds, r.Seconds), Y: float(step.Objective)})
	}
	add(steps[0].Seconds, steps[0])
	for chunk := range slices.Chunk(steps[1:], 1+len(steps)/maxSteps) {
		step := chunk[len(chunk)-1]
		add(step.Seconds, step)
	}
	add(r.Seconds, steps[len(steps)-1])
	return points
}
