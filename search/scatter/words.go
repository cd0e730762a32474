package scatter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/engine"
	"github.com/seapearl/seapearl-go/search/lns"
)

const (
	// A route longer than longestChain is cut before the nodes whose number is a multiple of cutEvery,
	// so that two solutions cut a common stretch alike.
	longestChain, cutEvery = 24, 8
	// A wide domain is cut into so many bands, and values in one band count as equal.
	bands = 32
)

// word is a fragment of a solution: a chain of a successor array, the items that share a
// value, or one variable's value. Variables are known by their position in the grammar.
type word struct {
	// items ascend, and say which word this is. In one solution no two words share an item.
	items []int
	// vars make the word when they have their values. A chain's include its depot.
	vars []int
	// band tells single values apart.
	band    int64
	isGroup bool
}

// grammar says how a solution falls into words. It is the same in every worker.
type grammar struct {
	store *kernel.Store
	// vars holds the tours, then the assignments, then the single variables.
	vars        []kernel.Int
	tours       []lns.Tour
	assignments []int // their lengths
	singles     []banding
}

type banding struct{ least, width int64 }

// assigning has the constraints that treat an array as items put into classes, with its position.
var assigning = []struct {
	prefix   string
	argument int
}{
	{"seapearl_bin_packing", 0}, {"seapearl_global_cardinality", 0}, {"seapearl_nvalue", 1},
	{"seapearl_value_precede", 1}, {"seapearl_seq_precede", 0},
}

// newGrammar reads the model at the root. A tour or an assignment is used if most of it is
// among the decision variables; a tour also if the model names none for scatter search.
func newGrammar(w *engine.Worker, plan *branch.Plan) *grammar {
	s := w.Store
	g := &grammar{store: s}
	decisions := plan.Scattered
	if decisions == nil {
		decisions = lns.Pools(w, plan)[0]
	}
	wanted := map[int]bool{}
	for _, x := range decisions {
		wanted[x.Var.Index()] = !s.Fixed(x) && w.Common(x) && x.Var.Index() != w.Cost.Var.Index()
	}
	take := func(array []kernel.Int, anyway bool) bool {
		others := slices.DeleteFunc(slices.Clone(array), func(x kernel.Int) bool { return wanted[x.Var.Index()] })
		if 2*len(others) >= len(array) && !anyway {
			return false
		}
		for _, x := range array {
			g.vars, wanted[x.Var.Index()] = append(g.vars, x), false
		}
		return true
	}
	for _, tour := range lns.Tours(w) {
		if take(tour.Next, plan.Scattered == nil) {
			g.tours = append(g.tours, tour)
		}
	}
	if g.tours != nil && plan.Scattered == nil {
		return g // times, loads and vehicles follow from the routes
	}
	for _, array := range assignments(w) {
		if take(array, false) {
			g.assignments = append(g.assignments, len(array))
		}
	}
	for _, x := range decisions {
		if take([]kernel.Int{x}, false) {
			g.singles = append(g.singles, banding{s.Min(x), s.Max(x)/bands - s.Min(x)/bands + 1})
		}
	}
	return g
}

// assignments returns the arrays that put items into fewer classes than there are items.
func assignments(w *engine.Worker) [][]kernel.Int {
	var arrays [][]kernel.Int
	for _, c := range w.Model.Constraints {
		for _, kind := range assigning {
			if !strings.HasPrefix(c.Name, kind.prefix) || c.Args[kind.argument].Kind != flatzinc.Array {
				continue
			}
			var array []kernel.Int
			var classes int64
			for _, e := range w.Model.Array(c.Args[kind.argument]) {
				if e.Kind == flatzinc.Var && w.Model.Views[e.Value].Scale == 1 && w.Common(w.IntOf(e)) {
					array, classes = append(array, w.IntOf(e)), max(classes, w.Store.Size(w.IntOf(e)))
				}
			}
			if 2 < classes && classes < int64(len(array)) {
				arrays = append(arrays, array)
			}
		}
	}
	return arrays
}

// member is a solution, read by the grammar.
type member struct {
	*engine.Incumbent
	values []int64 // by position
	words  []word
	// marks are the values without what is only a name: which depot, or which class.
	marks []int64
}

func (g *grammar) read(solution *engine.Incumbent) *member {
	m := &member{Incumbent: solution, values: make([]int64, len(g.vars)), marks: make([]int64, len(g.vars))}
	positions := make([]int, len(g.vars))
	for i, x := range g.vars {
		m.values[i], _ = g.store.ValueIn(solution.Snapshot, x)
		positions[i] = i
	}
	g.store.Ticks += int64(8 * len(g.vars))
	first := 0
	for _, tour := range g.tours {
		for _, route := range tour.Routes(g.store, solution.Snapshot) {
			m.addChains(route, first, tour.Depots[route[0]])
		}
		first += len(tour.Next)
	}
	for _, length := range g.assignments {
		m.addGroups(positions[first : first+length])
		first += length
	}
	for i, b := range g.singles {
		at := first + i
		m.marks[at] = m.values[at]
		m.words = append(m.words, word{items: positions[at : at+1], vars: positions[at : at+1], band: m.values[at]/b.width - b.least/b.width})
	}
	return m
}

// addChains adds a route of the tour whose first variable is at a position.
func (m *member) addChains(route []int, first int, fromDepot bool) {
	var chain word
	for k, node := range route {
		at, last := first+node, k == len(route)-1
		chain.vars = append(chain.vars, at)
		if k == 0 && fromDepot {
			continue
		}
		if chain.items = append(chain.items, at); !last {
			m.marks[at] = m.values[at] + 1
		}
		if last || len(route) > longestChain && route[k+1]%cutEvery == 0 {
			slices.Sort(chain.items)
			m.words, chain = append(m.words, chain), word{}
		}
	}
}

// addGroups sorts the positions of an assignment by value, and adds a word for each value.
func (m *member) addGroups(positions []int) {
	slices.SortStableFunc(positions, func(i, j int) int { return cmp.Compare(m.values[i], m.values[j]) })
	start := 0
	for k, at := range positions {
		m.marks[at] = int64(positions[start])
		if k+1 == len(positions) || m.values[positions[k+1]] != m.values[at] {
			m.words = append(m.words, word{items: positions[start : k+1], vars: positions[start : k+1], isGroup: true})
			start = k + 1
		}
	}
}

// distance counts the variables in which two solutions differ.
func (m *member) distance(other *member) (differing int) {
	for i, mark := range m.marks {
		if mark != other.marks[i] {
			differing++
		}
	}
	return differing
}
