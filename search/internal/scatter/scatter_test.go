package scatter

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func list(n int, item func(i int) string) string {
	items := make([]string, n)
	for i := range items {
		items[i] = item(i + 1)
	}
	return "[" + strings.Join(items, ",") + "]"
}

// model returns FlatZinc in which each of n variables x over lo..hi pays a price for its value,
// and a constraint holds on them all. A successor cannot be its own.
func model(n, lo, hi int, successors bool, constraint string, price func(i, value int) int) string {
	var vars, constraints strings.Builder
	for i := 1; i <= n; i++ {
		fmt.Fprintf(&vars, "var %d..%d: x%d;\nvar 1..999: k%[3]d;\nvar 0..999: c%[3]d;\n", lo, hi, i)
		fmt.Fprintf(&constraints, "constraint int_lin_eq([1,-1],[k%d,x%[1]d],%d);\n", i, 1-lo)
		prices := list(hi-lo+1, func(k int) string { return fmt.Sprint(price(i, lo+k-1)) })
		fmt.Fprintf(&constraints, "constraint array_int_element(k%d,%s,c%[1]d);\n", i, prices)
		if successors {
			fmt.Fprintf(&constraints, "constraint int_ne(x%d,%[1]d);\n", i)
		}
	}
	named := func(name string) string { return list(n, func(i int) string { return fmt.Sprint(name, i) }) }
	return fmt.Sprintf(`%svar 0..99999: cost;
array [1..%d] of var int: x :: output_array([1..%[2]d]) = %s;
%sconstraint %s;
constraint int_lin_eq([-1,%s,[cost,%s,0);
solve minimize cost;`, &vars, n, named("x"), &constraints, constraint, list(n, func(int) string { return "1" })[1:], named("c")[1:])
}

func arbitrary(i, value int) int { return 1 + rand.New(rand.NewPCG(uint64(i), uint64(value))).IntN(99) }

func circuit(n int) string { return model(n, 1, n, true, "seapearl_circuit(x,1)", arbitrary) }

func routes(n int) string {
	return model(n, 0, n, true, "seapearl_all_different_except(x,0..0)", arbitrary)
}

func classes(n, k int) string {
	each := func(v int) string { return list(k, func(int) string { return fmt.Sprint(v) }) }
	cover := list(k, func(i int) string { return fmt.Sprint(i) })
	return model(n, 1, k, false, fmt.Sprintf("seapearl_global_cardinality_low_up(x,%s,%s,%s)", cover, each(0), each(n/k+1)), arbitrary)
}

func weighted(n int) string {
	weights := list(n, func(i int) string { return fmt.Sprint(arbitrary(0, i)) })
	return model(n, 0, 9, false, fmt.Sprintf("int_lin_le(%s,x,%d)", weights, 100*n), arbitrary)
}

// start returns a prepared arm on a board that has one solution, and checks all that follow.
func start(t *testing.T, text string, options Options) *arm {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model.fzn")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	m, err := flatzinc.ReadFile(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	board := armtest.NewBoard(t, proptest.Prepare(t, m))
	w := engine.NewWorkerAs(board, engine.Explorer, 1)
	w.Restart()
	a, suits := New(board, branch.Settings{}, options).start(w).(*arm)
	if !suits {
		return nil
	}
	a.solution(t)
	return a
}

// solution returns one in which the first variables have the given values.
func (a *arm) solution(t *testing.T, values ...int64) *engine.Incumbent {
	t.Helper()
	w := a.w
	w.Restart()
	for i, value := range values {
		if x := w.Int(w.Model.Outputs[0].Items[i]); !w.Store.Fixed(x) {
			w.Decide(branch.Assign(w.Store, x, value))
			w.Propagate()
		}
	}
	first := branch.NewPlan(w, branch.Settings{}).NewGroup(engine.NewOutputs(w).Vars, 0, branch.Least)
	if w.Dive(first, w.Store.Level(), engine.Unlimited) != engine.Solved {
		t.Fatalf("no solution starts with %v", values)
	}
	return w.Accept()
}

func itemsOf(m *member) (items [][]int) {
	for _, w := range m.words {
		items = append(items, w.items)
	}
	slices.SortFunc(items, slices.Compare)
	return items
}

func TestWordsFollowTheConstraints(t *testing.T) {
	// In this circuit 1 and 2 are copies of a depot, as they are no distance apart.
	depots := model(8, 1, 8, true, "seapearl_circuit(x,1)", func(i, j int) int { return min(max(i, j)/3, 1) * arbitrary(i, j) })
	// Here 1, 2 and 3 are, and 4 and 5 merely share a place.
	site := []int{0, 1, 1, 1, 2, 2, 3, 4, 5}
	sameSite := model(8, 1, 8, true, "seapearl_circuit(x,1)", func(i, j int) int { return max(site[i]-site[j], site[j]-site[i]) })
	for name, c := range map[string]struct {
		text   string
		values []int64
		want   [][]int
	}{
		"routes that end in 0":   {routes(8), []int64{3, 0, 5, 2, 0, 0, 8, 6}, [][]int{{0, 2, 4}, {1, 3}, {5, 6, 7}}},
		"circuit with depots":    {depots, []int64{3, 4, 5, 6, 2, 7, 8, 1}, [][]int{{2, 4}, {3, 5, 6, 7}}},
		"customers at one place": {sameSite, []int64{4, 5, 1, 6, 7, 2, 8, 3}, [][]int{{3, 5}, {4, 6, 7}}},
		"all at one place":       {model(8, 1, 8, true, "seapearl_circuit(x,1)", func(int, int) int { return 0 }), nil, [][]int{{0, 1, 2, 3, 4, 5, 6, 7}}},
		"classes":                {classes(8, 3), []int64{1, 2, 1, 3, 3, 2, 1, 3}, [][]int{{0, 2, 6}, {1, 5}, {3, 4, 7}}},
		"no structure":           {weighted(8), nil, [][]int{{0}, {1}, {2}, {3}, {4}, {5}, {6}, {7}}},
	} {
		a := start(t, c.text, Options{})
		if got := itemsOf(a.grammar.read(a.solution(t, c.values...))); !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: the words are %v, want %v", name, got, c.want)
		}
	}
}

func TestNearWordsAreMergedInTheFile(t *testing.T) {
	a := start(t, routes(8), Options{})
	var members []*member
	for _, values := range [][]int64{{2, 3, 4, 0, 6, 7, 8, 0}, {2, 3, 0, 5, 6, 7, 8, 0}, {5, 6, 7, 8, 2, 0, 4, 0}} {
		members = append(members, a.grammar.read(a.solution(t, values...)))
	}
	vectors, words := countWords(members)
	got := string(Generation{Vectors: vectors, Clusters: [][]int{{0, 1}, {2}}}.LIBSVM())
	if want := "1 1:1 2:1\n1 1:1 2:1\n2 3:1 4:1\n"; got != want || words != 4 {
		t.Errorf("%d words and\n%swant 4 and\n%s", words, got, want)
	}
	if got := innerProducts(vectors, words); got.At(0, 1) != 2 || got.At(2, 1) != 0 || got.At(2, 2) != 2 {
		t.Errorf("the inner products are %v", got)
	}
}

func TestAChildHasWordsOfBothParents(t *testing.T) {
	// Joining is dear, so nothing but a kept word makes a route of two.
	a := start(t, model(8, 0, 8, true, "seapearl_all_different_except(x,0..0)", func(i, j int) int { return min(j, 1)*(100+i+j) + 1 }), Options{})
	base := a.grammar.read(a.solution(t, 2, 0, 4, 0, 6, 0, 8, 0))
	donor := a.grammar.read(a.solution(t, 0, 1, 0, 3, 0, 5, 0, 7))
	for range 20 {
		child := a.grammar.read(a.combine(trial{base: base, donor: donor}))
		if from, to := child.distance(base), child.distance(donor); from == 0 || to == 0 || from+to != base.distance(donor) {
			t.Fatalf("%v is not between %v and %v", child.values, base.values, donor.values)
		}
	}
}

func TestPopulationKeepsTheGoodAndTheDifferent(t *testing.T) {
	// Solutions that differ in the first so many of 64 variables, by a tag.
	solution := func(cost int64, differing int, tag int64) *member {
		marks := append(slices.Repeat([]int64{tag}, differing), make([]int64, 64-differing)...)
		return &member{Incumbent: &engine.Incumbent{Cost: cost}, marks: marks}
	}
	var p population
	first, far := solution(10, 0, 0), solution(500, 64, -1)
	if !p.admit(first) || p.admit(solution(11, 2, 1)) || !p.admit(solution(9, 2, 1)) || slices.Contains(p, first) {
		t.Fatal("of two kin, the better must be the one that stays")
	}
	p.admit(far)
	for i := range int64(mostMembers - 1) {
		p.admit(solution(20+i, 8, 2+i))
	}
	if len(p) != mostMembers || p[0].Cost != 9 || !slices.Contains(p, far) {
		t.Errorf("%d members from the cost %d on; the distant one stayed: %t", len(p), p[0].Cost, slices.Contains(p, far))
	}
}

func TestGenerationsImproveAndProveNothing(t *testing.T) {
	for name, text := range map[string]string{"circuit": circuit(16), "routes": routes(16), "classes": classes(20, 5), "values": weighted(16)} {
		var last Generation
		a := start(t, text, Options{RandomClusters: name == "routes", OnGeneration: func(g Generation) { last = g }})
		board := a.search.board
		first := board.Cost()
		for turn := 0; turn < 1000 && last.Number < 3 && a.Promise() != engine.Resting; turn++ {
			board.Elapse(engine.ArmIn("scatter", a.w, a).Turn(1 << 16))
		}
		if board.Stopped() || board.Cost() >= first || last.Number < 3 || len(last.Vectors) < 2 {
			t.Errorf("%s: stopped: %t, from the cost %d to %d, %v", name, board.Stopped(), first, board.Cost(), last)
		}
		if listed := slices.Sorted(slices.Values(slices.Concat(last.Clusters...))); len(slices.Compact(listed)) != len(last.Vectors) {
			t.Errorf("%s: %v is no partition of %d solutions", name, last.Clusters, len(last.Vectors))
		}
	}
}

func TestSmallModelsAreLeftToCompleteSearch(t *testing.T) {
	if start(t, circuit(5), Options{}) != nil {
		t.Error("scatter search starts")
	}
}
