package scatter

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/search/internal/engine"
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
	worker *engine.Worker
	store  *kernel.Store
	// vars holds the tours, then the assignments, then the single variables.
	vars        []kernel.Int
	tours       []structure.Tour
	assignments []int // their lengths
	singles     []banding
}

type banding struct{ least, width int64 }

// newGrammar reads the model at the root. A tour or an assignment is used if most of it is
// among the decision variables; a tour also if the model names none for scatter search.
func newGrammar(w *engine.Worker) *grammar {
	s := w.Store
	g := &grammar{worker: w, store: s}
	named := w.Model.Search.Scattered != nil
	decisions := w.Decisions().Ints
	if named {
		decisions = w.Pool(w.Model.Decisions(w.Model.Search.Scattered)).Ints
	}
	wanted := map[int]bool{}
	for _, x := range decisions {
		wanted[x.Var.Index()] = true
	}
	take := func(array []kernel.Int, anyway bool) bool {
		others := slices.DeleteFunc(slices.Clone(array), func(x kernel.Int) bool { return wanted[x.Var.Index()] })
		if 2*len(others) >= len(array) && !anyway {
			return false
		}
		for _, x := range array {
			g.vars = append(g.vars, x)
			wanted[x.Var.Index()] = false
		}
		return true
	}
	for _, tour := range w.Model.Tours() {
		if take(w.Ints(tour.Next), !named) {
			g.tours = append(g.tours, tour)
		}
	}
	if g.tours != nil && !named {
		return g // times, loads and vehicles follow from the routes
	}
	for _, array := range w.Model.Classes() {
		if take(w.Ints(array), false) {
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
		m.values[i], _ = g.store.ValueIn(g.worker.SnapshotOf(solution), x)
		positions[i] = i
	}
	g.store.Ticks += int64(8 * len(g.vars))
	first := 0
	for _, tour := range g.tours {
		for _, route := range tour.Routes(solution.Values) {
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
		chain.items = append(chain.items, at)
		if !last {
			m.marks[at] = int64(route[k+1]) + 1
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
