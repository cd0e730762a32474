package bench

import (
	"slices"
	"strings"
	"testing"
)

// The figures are worked out by hand, for a limit of 10 seconds. Each contest is a seed of one instance.
func TestAnytime(t *testing.T) {
	minimised := func(steps ...string) *Result { return ran(Minimize, Satisfied, 10, steps...) }
	maximised := func(steps ...string) *Result { return ran(Maximize, Satisfied, 10, steps...) }
	for name, c := range map[string]struct {
		contests [][2]*Result
		want     []string
	}{
		// Integrals: 1 + 7·0.6 + 2·0.2, and 1 + 1·0.5.
		"passing the target reaches it": {
			[][2]*Result{{minimised("1:200", "8:100"), minimised("1:160", "2:80")}},
			[]string{"1 1.000 1 0 5.600 1.000 20.000", "1 4.000 1 1 1.500 3.733 0.000"},
		},
		// Sooner: the root of 8/1 · 4/20. The best is 100 for both seeds.
		// Integrals: (8 + 2·0.5 + 4)/2, and (1 + 9·0.5 + 2 + 8·0.1)/2.
		"a miss takes twice the limit": {
			[][2]*Result{{maximised("8:50"), maximised("1:50")}, {maximised("4:100"), maximised("2:90")}},
			[]string{"2 1.000 2 1 6.500 1.000 25.000", "2 1.265 1 1 4.150 1.566 30.000"},
		},
		"any solution beats none": {
			[][2]*Result{{ran(Minimize, Unknown, 10), ran(Minimize, Optimal, 6, "5:0")}},
			[]string{"1 1.000 0 0 10.000 1.000 100.000", "1 4.000 1 1 5.000 2.000 0.000"},
		},
		"a wrong run has no solution, and another sign is a gap of 1": {
			[][2]*Result{{minimised("1:5", "4:-2"), wrong(minimised("1:-9"))}},
			[]string{"1 1.000 1 1 4.000 1.000 0.000", "1 0.200 0 0 10.000 0.400 100.000"},
		},
		"satisfaction is left out": {[][2]*Result{{ran("satisfy", Satisfied, 1, "1"), ran("satisfy", Satisfied, 2, "2")}}, nil},
	} {
		plan := Plan{Limits: Limits{Seconds: 10}, Solvers: []string{"a", "b"}, Classes: []Class{Free}}
		var results []*Result
		for seed, rivals := range c.contests {
			for i, r := range rivals {
				r.Job = Job{Class: Free, Solver: plan.Solvers[i], Seed: seed + 1}
				r.Scored = true
				results = append(results, r)
			}
		}
		rateProgress(results, plan.Seconds)
		var got []string
		for _, row := range plan.Anytime(results)[1:] {
			got = append(got, strings.Join(row[3:], " "))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
