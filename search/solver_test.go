package search_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func read(t fataler, text string) *flatzinc.Model {
	m, err := flatzinc.ReadText(context.Background(), "model.fzn", strings.NewReader(text))
	if err != nil {
		t.Fatalf("%v", err)
	}
	return m
}

func run(t fataler, m *flatzinc.Model, options search.Options) (*search.Solver, []search.Solution) {
	solver, err := search.New(m, options)
	if err != nil {
		t.Fatalf("%v", err)
	}
	return solver, slices.Collect(solver.Solutions(context.Background()))
}

func solve(t fataler, m *flatzinc.Model, options search.Options) ([]search.Solution, search.Status) {
	solver, solutions := run(t, m, options)
	if err := solver.Err(); err != nil {
		t.Fatalf("%v", err)
	}
	return solutions, solver.Status()
}

func queens(n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "var 1..%d: q%d :: output_var;\n", n, i)
	}
	for i := range n {
		for j := range i {
			for _, gap := range []int{0, i - j, j - i} {
				fmt.Fprintf(&text, "constraint int_lin_ne([1,-1],[q%d,q%d],%d);\n", i, j, gap)
			}
		}
	}
	return text.String() + "solve satisfy;\n"
}

// tardiness is a random one-machine schedule over a wide horizon, with its optimum by dynamic
// programming over the sets of jobs that come first.
func tardiness(n int, seed uint64) (model string, optimum int64) {
	random := rand.New(rand.NewPCG(seed, 0))
	var vars, rules strings.Builder
	length, due, weight := make([]int64, n), make([]int64, n), make([]int64, n)
	coefs, terms := "-1", "total"
	for i := range n {
		length[i], due[i], weight[i] = 100+random.Int64N(900), random.Int64N(int64(300*n)), 1+random.Int64N(9)
		fmt.Fprintf(&vars, "var 0..%d: s%d :: output_var;\nvar 0..100000: late%d;\n", 1000*n, i, i)
		fmt.Fprintf(&rules, "constraint int_lin_le([1,-1],[s%d,late%d],%d);\n", i, i, due[i]-length[i])
		coefs, terms = fmt.Sprintf("%s,%d", coefs, weight[i]), fmt.Sprintf("%s,late%d", terms, i)
		for j := range i {
			fmt.Fprintf(&vars, "var bool: a%d_%d;\nvar bool: b%d_%d;\n", i, j, i, j)
			fmt.Fprintf(&rules, "constraint int_lin_le_reif([1,-1],[s%d,s%d],%d,a%d_%d);\n", i, j, -length[i], i, j)
			fmt.Fprintf(&rules, "constraint int_lin_le_reif([1,-1],[s%d,s%d],%d,b%d_%d);\n", j, i, -length[j], i, j)
			fmt.Fprintf(&rules, "constraint bool_clause([a%d_%d,b%d_%d],[]);\n", i, j, i, j)
		}
	}
	best := make([]int64, 1<<n)
	for set := 1; set < len(best); set++ {
		var end int64
		for i := range n {
			end += length[i] * int64(set>>i&1)
		}
		best[set] = kernel.Limit
		for i := range n {
			if set>>i&1 == 1 {
				best[set] = min(best[set], best[set&^(1<<i)]+weight[i]*max(end-due[i], 0))
			}
		}
	}
	return fmt.Sprintf("%svar int: total;\n%sconstraint int_lin_eq([%s],[%s],0) :: defines_var(total);\nsolve minimize total;\n",
		&vars, &rules, coefs, terms), best[len(best)-1]
}

// These are long enough for restarts, deletion, recycled literals and every arm to take part.
func TestLongSearchesReachTheOptimum(t *testing.T) {
	for seed := range uint64(2) {
		text, optimum := tardiness(8, seed)
		for _, name := range []string{"free", "parallel", "lns"} {
			options := modes[name]
			if options.Strategy == search.LNS {
				options.NodeLimit = 10_000
			}
			solutions, status := solve(t, read(t, text), options)
			if got := solutions[len(solutions)-1].Objective; got != optimum || status != search.Complete && options.NodeLimit == 0 {
				t.Errorf("%s, seed %d: %d with status %d, want %d proved", name, seed, got, status, optimum)
			}
		}
	}
}

func TestQueensAreCounted(t *testing.T) {
	for name, options := range modes {
		options.Enumerate = true
		if solutions, status := solve(t, read(t, queens(8)), options); len(solutions) != 92 || status != search.Complete {
			t.Errorf("%s: %d solutions with status %d, want all 92", name, len(solutions), status)
		}
	}
}

func TestSameSeedGivesSameSearch(t *testing.T) {
	text, _ := tardiness(12, 1)
	trace := func(seed uint64) string {
		solver, solutions := run(t, read(t, text), search.Options{Free: true, Seed: seed, NodeLimit: 8000})
		return fmt.Sprint(len(solutions), solutions[len(solutions)-1].Values, solver.Statistics().Failures)
	}
	if first := trace(1); first != trace(1) || first == trace(2) {
		t.Error("the search must depend on the seed, and on nothing else")
	}
}

func TestCyclesOnWideDomainsFailAtOnce(t *testing.T) {
	const wide = "var int: x;\nvar int: y;\nvar int: z;\nvar 0..3: k;\nvar bool: b;\n"
	for name, constraints := range map[string]string{
		"differences": "int_lt(x,y); int_lt(y,x)",
		"reified":     "int_lt(x,y); int_lt_reif(y,x,b); int_le_reif(y,x,true)",
		"sums":        "int_lin_le([1,1,-1],[x,k,y],-1); int_lin_le([1,1,-1],[y,k,x],0)",
		"maximum":     "int_max(x,y,z); int_lt(z,x)",
	} {
		for _, domain := range []string{"int", "0..1000000000000"} {
			text := strings.ReplaceAll(wide, "int", domain) + "constraint " + strings.ReplaceAll(constraints, "; ", ";\nconstraint ") + ";\nsolve satisfy;"
			solver, _ := run(t, read(t, text), search.Options{})
			if work := solver.Statistics().Propagations; solver.Status() != search.Unsatisfiable || work > 100_000 {
				t.Errorf("%s on %s: status %d after %d propagations, error %v", name, domain, solver.Status(), work, solver.Err())
			}
		}
	}
}

func TestSlowConvergenceIsBisected(t *testing.T) {
	// Each round of propagation gains a millionth of the distance to the solutions.
	solutions, _ := solve(t, read(t, `var 0..100000000000: x; var 0..100000000000: y;
		constraint int_lin_le([999999,-1000000],[x,y],-1000000000); constraint int_le(y,x); solve minimize x;`), search.Options{})
	if got := solutions[len(solutions)-1].Objective; got != 1_000_000_000 {
		t.Errorf("the optimum is %d, want 1000000000", got)
	}
}

func TestNoProofRestsOnTheIntegerLimit(t *testing.T) {
	const large = "var 3000000000000..3000000000001: a;\nvar int: z;\n"
	for name, text := range map[string]string{
		"product": large + "constraint int_times(a,a,z); solve satisfy;",
		"power":   large + "constraint int_pow(a,3,z); solve satisfy;",
		"sum":     large + "constraint int_lin_eq([3000000000000,-1],[a,z],0); solve satisfy;",
		"reified": "var int: z; constraint int_le_reif(z,4611686018427387904,false); solve satisfy;",
		"below":   "var int: z; constraint int_lt_reif(z,-4611686018427387904,true); solve satisfy;",
		"outside": "var int: z; constraint set_in_reif(z,-4611686018427387904..4611686018427387904,false); solve satisfy;",
	} {
		solver, _ := run(t, read(t, text), search.Options{})
		if status := solver.Status(); status > search.Satisfied || !errors.Is(solver.Err(), engine.ErrRange) {
			t.Errorf("%s: status %d, error %v", name, status, solver.Err())
		}
	}
}

func TestUnboundedVariablesStillAllowProofs(t *testing.T) {
	solutions, status := solve(t, read(t, `var int: x; var int: y; var int: z; var int: size;
		constraint int_le(x,-3); constraint int_le(2,y); constraint int_times(x,y,z);
		constraint int_abs(z,size); solve minimize size;`), search.Options{})
	if got := solutions[len(solutions)-1].Objective; got != 6 || status != search.Complete {
		t.Errorf("%d with status %d, want 6 proved", got, status)
	}
}

func TestStoppingEarlyClaimsNoProof(t *testing.T) {
	solver, _ := run(t, read(t, queens(4)), search.Options{Enumerate: true})
	for range solver.Solutions(context.Background()) {
		break
	}
	if solver.Status() != search.Satisfied {
		t.Errorf("status %d after one of two solutions", solver.Status())
	}
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if got := slices.Collect(solver.Solutions(ctx)); len(got) > 0 || solver.Status() != search.Unknown || solver.Err() != nil {
		t.Errorf("a cancelled search gave %v, status %d, error %v", got, solver.Status(), solver.Err())
	}
}

func TestEnumerationKeepsItsPathShort(t *testing.T) {
	solver, solutions := run(t, read(t, "var 1..5000: x :: output_var; solve :: int_search([x],input_order,indomain_min) satisfy;"),
		search.Options{Enumerate: true})
	if depth := solver.Statistics().PeakDepth; len(solutions) != 5000 || depth > 2 {
		t.Errorf("%d solutions at depth %d", len(solutions), depth)
	}
}

func TestSteadySearchDoesNotAllocate(t *testing.T) {
	if kernel.Checked {
		t.Skip("the checked build allocates for its audits")
	}
	m := read(t, strings.ReplaceAll(queens(14), "var 1..14", "var 1..13"))
	allocations := func(strategy search.Strategy, nodes int64) int64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		run(t, m, search.Options{Strategy: strategy, NodeLimit: nodes})
		runtime.ReadMemStats(&after)
		return int64(after.Mallocs - before.Mallocs)
	}
	// With learning, watch lists still double now and then as the store of nogoods grows.
	for strategy, most := range map[search.Strategy]int64{search.DFS: 20, search.Auto: 1000} {
		if more := allocations(strategy, 60_000) - allocations(strategy, 30_000); more > most {
			t.Errorf("%s: 30,000 more nodes made %d more allocations", strategy, more)
		}
	}
}

func BenchmarkQueens12(b *testing.B) {
	m := read(b, queens(12))
	for _, name := range []string{"default", "dfs"} {
		options := modes[name]
		options.Enumerate = true
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				solve(b, m, options)
			}
		})
	}
}

// Above 5 the maximum must be x, which then runs away; that says nothing against a maximum of 5.
func TestACycleThroughAMaximumKeepsItsCondition(t *testing.T) {
	for _, cycle := range []string{"int_lt_imp(x,m,on)", "int_lin_le_imp([1,1,-1],[x,k,m],-1,on)"} {
		solutions, _ := solve(t, read(t, `var 0..1000000: x; var 0..5: y; var 0..1000000: m; var 0..2: k; var bool: on; var bool: high; var 0..1: gain;
			constraint int_max(x,y,m); constraint `+cycle+`; constraint int_le_reif(6,m,high); constraint bool2int(on,gain);
			solve :: bool_search([high,on],input_order,indomain_max) maximize gain;`), search.Options{})
		if got := solutions[len(solutions)-1].Objective; got != 1 {
			t.Errorf("%s: the optimum is %d, want 1", cycle, got)
		}
	}
}

func TestAnObjectiveThatIsABoundLiteralIsProved(t *testing.T) {
	for goal, want := range map[string]int64{"minimize": 0, "maximize": 1} {
		solutions, status := solve(t, read(t, `var 0..9: x; var bool: b; var 0..1: cost;
			constraint int_le_reif(3,x,b); constraint bool2int(b,cost);
			solve :: int_search([x],input_order,indomain_min) `+goal+` cost;`), search.Options{NodeLimit: 1000})
		if got := solutions[len(solutions)-1].Objective; got != want || status != search.Complete {
			t.Errorf("%s: %d with status %d, want %d proved", goal, got, status, want)
		}
	}
}

// The first worker rules out a gain at its root, only because z cannot be large enough.
func TestNoWorkerPassesOnWhatRestsOnTheIntegerLimit(t *testing.T) {
	m := read(t, `var 3000000000000..3000000000001: a; var int: z; var bool: b; var 0..1: gain;
		constraint int_lin_le_imp([3000000000000,-1],[a,z],0,b); constraint bool2int(b,gain); solve maximize gain;`)
	board := armtest.NewBoard(t, proptest.Prepare(t, m))
	board.SharesClauses = true
	engine.NewWorker(board, 0).Restart()
	for w := engine.NewWorker(board, 1); w.Restart() && w.Dive(branch.Sequence{}, 0, engine.Unlimited) == engine.Solved; {
		w.Accept()
	}
	if exhausted, err := board.Result(); exhausted || !errors.Is(err, engine.ErrRange) {
		t.Errorf("proved: %t, error %v", exhausted, err)
	}
}

func TestAConflictAmongLongSumsCostsLinearWork(t *testing.T) {
	if kernel.Checked {
		t.Skip("a checked build explains every inference")
	}
	const n = 20_000
	var text strings.Builder
	var all, ones, weights []string
	for i := range n {
		fmt.Fprintf(&text, "var 0..1: x%d;\n", i)
		all = append(all, fmt.Sprint("x", i))
		ones = append(ones, "1")
		weights = append(weights, fmt.Sprint(1+i%2))
	}
	// Once half are 0, the count sets the others to 1, and those weigh one too much.
	list := strings.Join(all, ",")
	fmt.Fprintf(&text, "constraint int_lin_eq([%s],[%s],%d);\n", strings.Join(ones, ","), list, n/2)
	fmt.Fprintf(&text, "constraint int_lin_le([%s],[%s],%d);\n", strings.Join(weights, ","), list, 3*n/4-1)
	fmt.Fprintf(&text, "solve :: int_search([%s],input_order,indomain_min,complete) satisfy;", list)
	solver, _ := run(t, read(t, text.String()), search.Options{Strategy: "fixed", Unaided: true, NodeLimit: n/2 + 3})
	if s := solver.Statistics(); s.Failures == 0 || s.Ticks > 1000*n {
		t.Errorf("%d failures took %d ticks", s.Failures, s.Ticks)
	}
}

func TestTheFewestBinsAreProvedByTheirLoads(t *testing.T) {
	const items, capacity = 80, 155
	var text strings.Builder
	var bins, weights []string
	total := 0
	for i := range items {
		fmt.Fprintf(&text, "var 1..%d: bin%d;\n", items, i)
		bins = append(bins, fmt.Sprint("bin", i))
		weights = append(weights, fmt.Sprint(20+i*i%19))
		total += 20 + i*i%19
	}
	fmt.Fprintf(&text, "var 1..%d: last; constraint array_int_maximum(last, [%s]);\n", items, strings.Join(bins, ","))
	fmt.Fprintf(&text, "constraint seapearl_bin_packing([%s], [%s], %d); solve minimize last;", strings.Join(bins, ","), strings.Join(weights, ","), capacity)
	solver, solutions := run(t, read(t, text.String()), search.Options{NodeLimit: 200_000})
	if got := solutions[len(solutions)-1].Objective; solver.Status() != search.Complete || got != int64(total/capacity+1) {
		t.Errorf("%v at %d bins, for a weight of %d", solver.Status(), got, total)
	}
}
