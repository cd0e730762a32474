package evaluate

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/plot/plotter"

	"github.com/seapearl/seapearl-go/cmd/internal/report"
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/train"
)

// Measure reads one figure off an effort.
type Measure func(search.Effort) float64

// Nodes is a Measure.
func Nodes(e search.Effort) float64 { return float64(e.Nodes) }

// MeanLogFailures averages the decimal logarithm of one more than the failures of a strategy's whole runs.
func (r *Results) MeanLogFailures(strategy int) (mean float64) {
	for _, run := range r.Runs[strategy] {
		mean += math.Log10(1+failures(run.Total)) / float64(len(r.Runs[strategy]))
	}
	return mean
}

func failures(e search.Effort) float64 { return float64(e.Failures) }

func seconds(e search.Effort) float64 { return e.Time.Seconds() }

// figures lists a measure of a strategy's runs until Solved, in ascending order.
func (r *Results) figures(strategy int, measure Measure, solvedOnly bool) (figures []float64) {
	for _, run := range r.Runs[strategy] {
		if effort, solved := r.Solved(run); solved || !solvedOnly {
			figures = append(figures, measure(effort))
		}
	}
	slices.Sort(figures)
	return figures
}

// Mean averages a measure of a strategy's runs until Solved.
func (r *Results) Mean(strategy int, measure Measure) float64 {
	return stat.Mean(r.figures(strategy, measure, false), nil)
}

// Summary has a row for each strategy.
func (r *Results) Summary() report.Table {
	table := report.Table{{"strategy", "solved", "mean nodes", "by variant", "median nodes", "mean nodes to best", "mean failures", "mean seconds", "median seconds"}}
	for s, strategy := range r.Strategies {
		runs := float64(len(r.Runs[s]))
		median := func(m Measure) string {
			return report.Number(stat.Quantile(0.5, stat.Empirical, r.figures(s, m, false), nil))
		}
		byVariant, toBest := make([]float64, len(strategy.Variants)), 0.0
		for _, run := range r.Runs[s] {
			solving, _ := r.Solved(run)
			finding, _ := run.Reach(r.best[run.Instance])
			byVariant[run.Variant] += Nodes(solving) / float64(len(r.Instances))
			toBest += Nodes(finding) / runs
		}
		var spread string
		if len(byVariant) > 1 {
			spread = report.Number(slices.Min(byVariant)) + " to " + report.Number(slices.Max(byVariant))
		}
		table = append(table, []string{
			strategy.Name, fmt.Sprintf("%.1f%%", 100*float64(len(r.figures(s, Nodes, true)))/runs),
			report.Number(r.Mean(s, Nodes)), spread, median(Nodes), report.Number(toBest),
			report.Number(r.Mean(s, failures)), report.Number(r.Mean(s, seconds)), median(seconds),
		})
	}
	return table
}

// DetailsHeader names the columns of Details.
var DetailsHeader = []string{
	"instance", "strategy", "variant", "objective", "finished", "nodes", "failures", "seconds",
	"reached_best", "nodes_to_best", "seconds_to_best",
}

// Details has a row for each run.
func (r *Results) Details() report.Table {
	table := report.Table{DetailsHeader}
	for s, strategy := range r.Strategies {
		for _, run := range r.Runs[s] {
			instance, objective := r.Instances[run.Instance], ""
			switch cost := run.Cost(); {
			case cost == search.NoCost:
			case instance.Model.Solve.Goal == flatzinc.Maximize:
				objective = strconv.FormatInt(-cost, 10)
			default:
				objective = strconv.FormatInt(cost, 10)
			}
			finding, reached := run.Reach(r.best[run.Instance])
			table = append(table, []string{
				instance.Name, strategy.Name, strconv.Itoa(run.Variant + 1), objective, strconv.FormatBool(run.Finished),
				fmt.Sprint(run.Total.Nodes), fmt.Sprint(run.Total.Failures), report.Number(seconds(run.Total)),
				strconv.FormatBool(reached), fmt.Sprint(finding.Nodes), report.Number(seconds(finding)),
			})
		}
	}
	return table
}

// Section shows the summary and the performance profiles.
func (r *Results) Section(heading string) report.Section {
	return report.Section{
		Heading: heading,
		Text: fmt.Sprintf("Some run finished %d of the %d instances, and on those only a finished run counts as solved. "+
			"On the others it is a run that reached the best objective found. An unsolved run counts with all that it spent.",
			r.Finished(), len(r.Instances)),
		Table:  r.Summary(),
		Charts: []report.Chart{r.profile("nodes", Nodes), r.profile("seconds", seconds)},
	}
}

func (r *Results) profile(unit string, measure Measure) report.Chart {
	chart := report.Lines{Axes: report.Axes{Title: "Performance profile in " + unit, X: unit, Y: "share solved"}, LogX: true, Steps: true}
	var limit float64
	for s := range r.Strategies {
		limit = max(limit, slices.Max(r.figures(s, measure, false)))
	}
	for s, strategy := range r.Strategies {
		chart.Series = append(chart.Series, report.Profile(strategy.Name, r.figures(s, measure, true), len(r.Runs[s]), limit))
	}
	return chart
}

// LearningCurves draws the validation scores of some trainings against time.
func LearningCurves(trainings []train.Notes) report.Chart {
	chart := report.Lines{Axes: report.Axes{Title: "Learning curves", X: "seconds of training", Y: "validation score, in nodes"}, LogY: true}
	for _, notes := range trainings {
		series := report.Series{Name: string(notes.Algorithm)}
		for _, point := range notes.Curve {
			series.Points = append(series.Points, plotter.XY{X: point.Seconds, Y: point.Score})
		}
		chart.Series = append(chart.Series, series)
	}
	return chart
}
