package bench

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/report"
)

func decimal(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }

// standing is one solver's totals in one class.
type standing struct {
	solver string
	Score
	instances, finished, solved, wrong, errors int
}

func count(counter *int, holds bool) {
	if holds {
		*counter++
	}
}

// Ranking orders the solvers of each class by their complete score, over the instances that all have run.
func (p Plan) Ranking(results []*Result) report.Table {
	table := report.Table{{"solver", "class", "rank", "complete", "incomplete", "area", "instances", "finished", "solved", "wrong", "errors"}}
	for _, class := range p.Classes {
		var standings []standing
		for _, solver := range p.Solvers {
			s := standing{solver: solver}
			for _, r := range scoredRuns(results, class, solver) {
				s.Score = Score{s.Complete + r.Complete, s.Incomplete + r.Incomplete, s.Area + r.Area}
				s.instances++
				count(&s.finished, r.finished())
				count(&s.solved, r.solved())
				count(&s.wrong, r.Fault != "")
				count(&s.errors, r.Status == Failed)
			}
			standings = append(standings, s)
		}
		slices.SortStableFunc(standings, func(a, b standing) int { return cmp.Compare(b.Complete, a.Complete) })
		for _, s := range standings {
			rank := 1 + slices.IndexFunc(standings, func(other standing) bool { return decimal(other.Complete) == decimal(s.Complete) })
			row := []string{s.solver, string(class), strconv.Itoa(rank), decimal(s.Complete), decimal(s.Incomplete), decimal(s.Area)}
			for _, n := range []int{s.instances, s.finished, s.solved, s.wrong, s.errors} {
				row = append(row, strconv.Itoa(n))
			}
			table = append(table, row)
		}
	}
	return table
}

// scoredRuns gives every solver of a class the same instances, in the same order.
func scoredRuns(results []*Result, class Class, solver string) []*Result {
	return slices.DeleteFunc(slices.Clone(results), func(r *Result) bool { return !r.Scored || r.Class != class || r.Solver != solver })
}

func (r *Result) shownStatus() string {
	if r.Fault != "" {
		return "wrong"
	}
	return string(r.Status)
}

// seedLabel follows the name of the instance.
func (j Job) seedLabel() string {
	if j.Seed == 0 {
		return ""
	}
	return " seed " + strconv.Itoa(j.Seed)
}

func (r *Result) remark() string { return cmp.Or(r.Fault, r.Dispute, r.Note) }

// Alerts lists the wrong answers, the contradictions, the errors and the answers that could not be checked.
func (p Plan) Alerts(results []*Result) report.Table {
	table := report.Table{{"instance", "class", "solver", "status", "note"}}
	for _, r := range results {
		unchecked := p.Check != CheckNone && len(r.Trace) > 0 && r.Checked == 0
		if r.Fault != "" || r.Dispute != "" || r.Status == Failed || unchecked {
			table = append(table, []string{r.Instance.label() + r.seedLabel(), string(r.Class), r.Solver, r.shownStatus(), cmp.Or(r.remark(), "not checked")})
		}
	}
	return table
}

func runTable(results []*Result) report.Table {
	table := report.Table{strings.Fields(`problem instance class solver status objective seconds megabytes
		solutions checked nodes failures complete incomplete area note`)}
	for _, r := range results {
		var objective string
		if len(r.Trace) > 0 {
			objective = r.last().Objective.String()
		}
		scores := make([]string, 3)
		if r.Scored {
			scores = []string{decimal(r.Complete), decimal(r.Incomplete), decimal(r.Area)}
		}
		table = append(table, slices.Concat([]string{
			r.Instance.Problem, r.Instance.Name + r.seedLabel(), string(r.Class), r.Solver, r.shownStatus(), objective, decimal(r.Seconds), strconv.Itoa(r.Megabytes),
			strconv.Itoa(len(r.Trace)), strconv.Itoa(r.Checked), string(r.Statistics["nodes"]), string(r.Statistics["failures"]),
		}, scores, []string{r.remark()}))
	}
	return table
}

func solutionTable(results []*Result) report.Table {
	table := report.Table{{"problem", "instance", "class", "solver", "seconds", "objective"}}
	for _, r := range results {
		for _, step := range r.Trace {
			table = append(table, []string{r.Instance.Problem, r.Instance.Name + r.seedLabel(), string(r.Class), r.Solver, decimal(step.Seconds), step.Objective.String()})
		}
	}
	return table
}
