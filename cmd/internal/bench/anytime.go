package bench

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/cmd/internal/report"
)

// missPenalty is how many time limits a run counts as that never reaches its target.
const missPenalty = 2

// progress says how soon a run found good solutions.
type progress struct {
	// reached is when it had the first solver's last objective, and sooner how many times sooner than that solver.
	reached, sooner float64
	integral, gap   float64
}

// steps are the solutions that count.
func (r *Run) steps() []Step {
	if !r.solved() {
		return nil
	}
	return r.Trace
}

// primalGap is that of Berthold (2013), from 0 to 1.
func primalGap(objective, best json.Number) float64 {
	x, y := float(objective), float(best)
	if x == y {
		return 0
	}
	return min(1, math.Abs(x-y)/max(math.Abs(x), math.Abs(y)))
}

// reaches is when the run was first as good as the other's end. If that has no solution, any will do.
func (r *Run) reaches(other *Run, limit float64) float64 {
	for _, step := range r.steps() {
		if len(other.steps()) == 0 || r.Goal.compare(step.Objective, other.last().Objective) <= 0 {
			return step.Seconds
		}
	}
	return missPenalty * limit
}

func (r *Run) progress(first *Run, best json.Number, limit float64) progress {
	p := progress{reached: r.reaches(first, limit)}
	p.sooner = first.reaches(first, limit) / p.reached
	p.integral, p.gap = integrate(r.steps(), limit, func(objective json.Number) float64 { return primalGap(objective, best) })
	return p
}

// rateProgress rates the scored runs of one instance, if it has an objective and any run has a solution.
func rateProgress(onInstance []*Result, limit float64) {
	best := objectiveSpan(onInstance).best
	for _, rivals := range contests(onInstance) {
		for _, r := range rivals {
			if r.Scored && r.Goal.optimises() && best != "" {
				r.rated = new(r.progress(&rivals[0].Run, best, limit))
			}
		}
	}
}

// Anytime compares each solver with the first one, problem by problem, on how soon it finds good solutions.
func (p Plan) Anytime(results []*Result) report.Table {
	table := report.Table{strings.Fields("problem class solver runs sooner reached in_half integral integral_ratio gap_percent")}
	var problems []string
	rated := map[string][]*Result{}
	for _, r := range results {
		if problem := r.Instance.Problem; r.rated != nil {
			rated[problem] = append(rated[problem], r)
			if len(rated[problem]) == 1 {
				problems = append(problems, problem)
			}
		}
	}
	for _, problem := range problems {
		for _, class := range p.Classes {
			first := summarise(scoredRuns(rated[problem], class, p.Solvers[0]), p.Seconds)
			for _, solver := range p.Solvers {
				if s := summarise(scoredRuns(rated[problem], class, solver), p.Seconds); s.runs > 0 {
					table = append(table, slices.Concat([]string{problem, string(class), solver}, s.cells(first)))
				}
			}
		}
	}
	return table
}

// summary has the counts and the means over some runs.
type summary struct {
	runs, reached, inHalf    int
	logSooner, integral, gap float64
}

func summarise(runs []*Result, limit float64) summary {
	s, n := summary{runs: len(runs)}, float64(len(runs))
	for _, r := range runs {
		count(&s.reached, r.rated.reached <= limit)
		count(&s.inHalf, r.rated.reached <= limit/2)
		s.logSooner += math.Log(r.rated.sooner) / n
		s.integral += r.rated.integral / n
		s.gap += r.rated.gap / n
	}
	return s
}

func (s summary) cells(first summary) []string {
	return []string{
		strconv.Itoa(s.runs), decimal(math.Exp(s.logSooner)), strconv.Itoa(s.reached), strconv.Itoa(s.inHalf),
		decimal(s.integral), decimal(first.integral / s.integral), decimal(100 * s.gap),
	}
}
