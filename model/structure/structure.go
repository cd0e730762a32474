// Package structure finds in a presolved model what several parts of the solver want to know.
// Each part is computed when it is first asked for, and then shared. Nothing in it may be changed.
package structure

import (
	"slices"
	"sync"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
)

// None stands where the position of a constraint is optional.
const None = -1

// Structure is a model and what is known of it. It is safe for concurrent use.
type Structure struct {
	*model.Model
	// Definitions has, by variable, the position of the constraint that defines it, or None.
	Definitions func() []int32
	CostSum     func() *CostSum
	Prices      func() *Prices
	Groups      func() []Group
	Incidence   func() *Incidence
	Tours       func() []Tour
	// Resources has the tasks of each constraint that shares something over time.
	Resources func() [][]Task
	// Classes has the arrays that put items into fewer classes than there are items.
	Classes func() [][]model.Int
	// CountedWords groups the words that equal automata read, if the LP should follow them.
	CountedWords func() [][]*model.Regular
	// Pools has lists of variables, each of which may be enough to decide a solution. The first holds the others.
	Pools func() [][]model.Var
	// Items counts the items of all the constraints' arrays.
	Items func() int64
	// Bulk estimates the literals and the bound changes that one dive of a complete search makes.
	Bulk func() Bulk
	// Form says how near the model is to an integer program.
	Form func() Form
}

// Of returns the structure of a presolved model.
func Of(m *model.Model) *Structure {
	s := &Structure{Model: m}
	s.Definitions = sync.OnceValue(s.findDefinitions)
	s.CostSum = sync.OnceValue(s.unfoldCost)
	s.Prices = sync.OnceValue(s.findPrices)
	s.Groups = sync.OnceValue(s.findGroups)
	s.Incidence = sync.OnceValue(s.findIncidence)
	s.Tours = sync.OnceValue(s.findTours)
	s.Resources = sync.OnceValue(s.findResources)
	s.Classes = sync.OnceValue(s.findClasses)
	s.CountedWords = sync.OnceValue(s.findCountedWords)
	s.Pools = sync.OnceValue(s.findPools)
	s.Items = sync.OnceValue(s.countItems)
	s.Bulk = sync.OnceValue(s.estimateBulk)
	s.Form = sync.OnceValue(s.findForm)
	return s
}

// Narrowed returns the structure of this model presolved again under narrower domains. It keeps
// the tours, in which an arc that is fixed only there would look like a depot.
func (s *Structure) Narrowed(narrower *presolve.Result) *Structure {
	inner := Of(narrower.Model)
	inner.Tours = sync.OnceValue(func() []Tour {
		tours := slices.Clone(s.Tours())
		for i := range tours {
			tours[i].Next = views(narrower, tours[i].Next)
			tours[i].Previous = views(narrower, tours[i].Previous)
		}
		return tours
	})
	return inner
}

func views(narrower *presolve.Result, xs []model.Int) []model.Int {
	xs = slices.Clone(xs)
	for i, x := range xs {
		xs[i] = narrower.View(x)
	}
	return xs
}

func (s *Structure) findDefinitions() []int32 {
	definitions := slices.Repeat([]int32{None}, len(s.Variables))
	for i := range s.Constraints {
		definitions[s.Constraints[i].Defines] = int32(i)
	}
	definitions[model.One] = None
	return definitions
}

func (s *Structure) countItems() (items int64) {
	for i := range s.Constraints {
		items += int64(model.Size(s.Constraints[i].Relation))
	}
	return items
}

// SizeOf counts the values of an operand.
func (s *Structure) SizeOf(x model.Int) int64 { return s.Domain(x.Var).Size() }

// Task is one that takes some of a resource. It is absent if its demand is 0.
type Task struct{ Start, Length, Demand model.Int }

func (s *Structure) findResources() [][]Task {
	var all [][]Task
	add := func(starts, lengths, demands []model.Int) {
		tasks := make([]Task, len(starts))
		for i := range tasks {
			tasks[i] = Task{starts[i], lengths[i], demands[i]}
		}
		all = append(all, tasks)
	}
	for i := range s.Constraints {
		switch r := s.Constraints[i].Relation.(type) {
		case *model.Cumulative:
			add(r.Starts, r.Lengths, r.Demands)
		case *model.Disjunctive:
			demands := make([]model.Int, len(r.Present))
			for k, l := range r.Present {
				demands[k] = l.Int()
			}
			add(r.Starts, r.Lengths, demands)
		}
	}
	return all
}

func (s *Structure) findClasses() [][]model.Int {
	var arrays [][]model.Int
	for i := range s.Constraints {
		var array []model.Int
		var classes int64
		for _, x := range classified(s.Constraints[i].Relation) {
			if x.Scale == 1 {
				array = append(array, x)
				classes = max(classes, s.SizeOf(x))
			}
		}
		if 2 < classes && classes < int64(len(array)) {
			arrays = append(arrays, array)
		}
	}
	return arrays
}

// classified returns the array that a relation treats as items put into classes, if any.
func classified(relation model.Relation) []model.Int {
	switch r := relation.(type) {
	case *model.BinPacking:
		return r.Bins
	case *model.BinCapacities:
		return r.Bins
	case *model.BinLoads:
		return r.Bins
	case *model.Cardinality:
		return r.Items
	case *model.CardinalityRanges:
		return r.Items
	case *model.ValueCount:
		return r.Items
	case *model.ValueChain:
		return r.Items
	case *model.ValueSequence:
		return r.Items
	}
	return nil
}

// ValueFor returns the value of an operand's variable at which the operand has a given one, if its domain has it.
func (s *Structure) ValueFor(x model.Int, value int64) (int64, bool) {
	if x.IsConstant() {
		return 1, value == x.Offset
	}
	_, own := x.Solve(value)
	return own, x.At(own) == value && s.Domain(x.Var).Contains(own)
}
