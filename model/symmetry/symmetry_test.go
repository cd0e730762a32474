package symmetry_test

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/symmetry"
	"github.com/seapearl/seapearl-go/propagators"
)

// sketch draws a small typed model that is symmetric, or nearly: it adds each constraint for each
// of a few arrays, and now and then gets one number wrong.
type sketch struct {
	*proptest.Gen
	m      *model.Model
	values int64
	rows   [][]model.Int
	// later are the variables that follow from the others, and how.
	later []func(model.Assignment) int64
}

func newSketch(g *proptest.Gen) *sketch {
	s := &sketch{Gen: g, m: model.New(0), values: g.Between(2, 4)}
	rows := g.Between(1, 2)
	first := g.Between(0, 1)
	for range rows {
		var row []model.Int
		for range min(s.values+1, 6/rows) - s.values/4 {
			domain := model.Span(first, first+s.values-1)
			if g.OneIn(25) {
				domain = model.Span(first+1, first+s.values)
			}
			row = append(row, model.Int{Scale: 1, Offset: 1 - first, Var: s.m.AddVariable(model.Variable{Domain: domain})})
		}
		s.rows = append(s.rows, row)
	}
	return s
}

// about returns a number, or rarely the next.
func (s *sketch) about(k int64) int64 {
	if s.OneIn(15) {
		return k + 1
	}
	return k
}

func (s *sketch) abouts(n int, k int64) (numbers []int64) {
	for range n {
		numbers = append(numbers, s.about(k))
	}
	return numbers
}

func (s *sketch) add(r model.Relation) {
	s.m.Constraints = append(s.m.Constraints, model.Constraint{Relation: r})
}

func (s *sketch) define(lo, hi int64, value func(model.Assignment) int64) model.Int {
	s.later = append(s.later, value)
	return s.m.AddVariable(model.Variable{Domain: model.Span(lo, hi)}).Int()
}

func sum(comparison model.Comparison, constant int64, coefs []int64, xs ...model.Int) *model.Linear {
	l := &model.Linear{Comparison: comparison, Constant: constant}
	for i, x := range xs {
		l.Add(coefs[i], x)
	}
	return l
}

func (s *sketch) truth(l *model.Linear) model.Int {
	b := s.define(0, 1, func(a model.Assignment) int64 {
		excess := -l.Constant
		for _, t := range l.Terms {
			excess += t.Coef * a[t.Var]
		}
		return 1 - min(l.Comparison.Distance(excess), 1)
	})
	c := model.Constraint{Relation: l, Enforcer: b.Lit(), Reified: true}
	if !s.OneIn(4) {
		c.Defines = b.Var
	}
	s.m.Constraints = append(s.m.Constraints, c)
	return b
}

func (s *sketch) loads(row []model.Int, weights []int64, most int64) (loads []model.Int) {
	for value := range s.values {
		loads = append(loads, s.define(0, s.about(most), func(a model.Assignment) (load int64) {
			for i, x := range row {
				if a.Of(x) == value+1 {
					load += weights[i]
				}
			}
			return load
		}))
	}
	return loads
}

// constrain adds one kind of constraint on a row, and returns what it defines.
func (s *sketch) constrain(kind, k int64, row []model.Int) (defined []model.Int) {
	n, values := len(row), model.Span(1, s.values).AppendValues(nil)
	if s.OneIn(12) {
		row = slices.Clone(row)
		row[0] = rapid.SampledFrom([]model.Int{model.Constant(1), row[1], {Scale: -1, Offset: 3, Var: row[0].Var}}).Draw(s.T, "odd")
	}
	switch kind {
	case 0:
		s.add(&model.AllDifferent{Items: row[:min(n, len(values))], Except: model.Span(2, k)})
	case 1:
		for i, x := range row {
			s.add(sum(model.Unequal, s.about(0), []int64{1, -1}, x, row[(i+1)%n]))
		}
	case 2:
		defined = s.loads(row, slices.Repeat([]int64{1}, n), k+1)
		s.add(&model.Cardinality{Items: row, Values: values, Counts: defined})
	case 3:
		weights := s.abouts(n, 1)
		defined = s.loads(row, weights, k+1)
		s.add(&model.BinLoads{Bins: row, Weights: weights, Loads: defined, First: 1})
	case 4:
		s.add(&model.BinCapacities{Bins: row, Weights: s.abouts(n, 1), Capacities: s.abouts(len(values), k+1), First: s.about(1)})
		s.add(&model.BinPacking{Bins: row, Weights: s.abouts(n, 1), Capacity: 3})
	case 5:
		s.add(&model.CardinalityRanges{Items: row, Values: values, Least: s.abouts(len(values), k%2), Most: s.abouts(len(values), 2)})
	case 6:
		for _, value := range values {
			var flags []model.Int
			for _, x := range row {
				flags = append(flags, s.truth(sum(model.Equal+model.Comparison(k%2), s.about(value), []int64{1}, x)))
			}
			s.add(sum(model.AtMost, s.about(2), s.abouts(n, 1), flags...))
			defined = append(defined, flags[0])
		}
	case 7:
		s.add(&model.Circuit{Next: row[:min(n, len(values))], First: s.about(1), Optional: k == 0})
	case 8:
		other := s.rows[len(s.rows)-1]
		s.add(&model.Inverse{F: row[:min(n, len(values))], G: other[:min(n, len(values))], FirstOfF: 1, FirstOfG: s.about(1)})
	case 9:
		s.add(&model.Element{Index: row[0], Items: s.rows[0], Result: row[n-1], First: s.about(1)})
	case 10:
		for _, x := range row {
			entries := s.abouts(len(values)+1, 1)
			entries[k]++
			defined = append(defined, s.define(0, 3, func(a model.Assignment) int64 { return entries[min(max(a.Of(x)-1, 0), s.values)] }))
			s.add(&model.Lookup{Index: x, Values: entries, Result: defined[len(defined)-1], First: 1})
		}
	case 11:
		s.add(&model.Count{Items: row, Value: s.about(1), Total: model.Constant(k), MayBeFewer: s.OneIn(9), MayBeMore: s.OneIn(9)})
		s.add(&model.Occurs{Items: row[1:], Value: row[0]})
		s.add(&model.Member{X: row[0], Set: model.SetOf(s.about(1), 2), Outside: s.OneIn(9)})
	case 12:
		s.add(&model.ValueCount{Items: row, Result: model.Constant(s.about(2))})
	case 13:
		s.add(&model.Cumulative{Starts: row, Lengths: constants(s.abouts(n, 1)), Demands: constants(s.abouts(n, 1)), Capacity: model.Constant(k + 1)})
	case 14:
		s.add(&model.Table{Items: row[:2], Cells: []int64{1, 2, 2, s.about(1), 2, 2}})
	case 15:
		var lits []model.Lit
		for i, x := range row {
			lits = append(lits, s.truth(sum(model.Comparison(k), 0, []int64{1, -1}, x, row[(i+1)%n])).Lit())
		}
		s.add(&model.Clause{Lits: lits})
		s.add(&model.Parity{Lits: lits, Even: s.OneIn(9)})
	default:
		coefs := s.abouts(n, 1)
		coefs[0] += k
		s.add(sum(model.Comparison(k%2), s.about(int64(2*n)), coefs, row...))
	}
	return defined
}

func constants(numbers []int64) (xs []model.Int) {
	for _, k := range numbers {
		xs = append(xs, model.Constant(k))
	}
	return xs
}

func (s *sketch) aim(defined []model.Int) {
	xs := slices.Concat(s.rows...)
	if s.OneIn(3) {
		xs = xs[1:]
	}
	greatest := func(a model.Assignment) int64 { return slices.Max(a.AppendAll(nil, xs)) }
	var cost model.Int
	switch s.Between(0, 4) {
	case 0:
		return
	case 1:
		cost = s.define(s.Between(0, 3), 5, greatest)
		s.add(&model.Maximum{Result: cost, Items: xs})
	case 2:
		cost = s.define(0, 5, greatest)
		for _, x := range xs {
			s.add(sum(model.AtMost, 0, []int64{1, -1}, x, cost))
		}
	default:
		if len(defined) > 0 {
			xs = defined
		}
		coefs := s.abouts(len(xs), s.Between(-1, 1))
		if s.OneIn(2) {
			for i := range coefs {
				coefs[i] = s.Between(-1, 2)
			}
		}
		lo, hi := int64(-99), int64(99)
		if s.OneIn(4) {
			lo, hi = s.Between(0, 5), s.Between(5, 9)
		}
		cost = s.define(lo, hi, func(a model.Assignment) (total int64) {
			for i, x := range xs {
				total += coefs[i] * a.Of(x)
			}
			return total
		})
		s.add(sum(model.Equal, 0, append(slices.Clone(coefs), -1), append(slices.Clone(xs), cost)...))
		s.m.Constraints[len(s.m.Constraints)-1].Defines = cost.Var
	}
	s.m.Objective = model.ObjectiveOf(cost)
	s.m.Goal = model.Minimize
	if len(s.later) > 0 && s.OneIn(5) && s.m.Constraints[len(s.m.Constraints)-1].Defines != model.One {
		s.m.Goal = model.Maximize
	}
}

// optima returns the solutions of least cost.
func (s *sketch) optima() (best []model.Assignment) {
	a := make(model.Assignment, len(s.m.Variables))
	free, least := len(a)-len(s.later), int64(math.MaxInt64)
	var extend func(v int)
	extend = func(v int) {
		switch {
		case v < free:
			for _, a[v] = range s.m.Domain(model.Var(v)).AppendValues(nil) {
				extend(v + 1)
			}
		case v < len(a):
			a[v] = s.later[v-free](a)
			extend(v + 1)
		case a.Of(s.m.Cost()) <= least && propagators.Check(s.m, a) == nil:
			if cost := a.Of(s.m.Cost()); cost < least {
				least, best = cost, nil
			}
			best = append(best, slices.Clone(a))
		}
	}
	extend(0)
	return best
}

// requireAnOptimum reports whether any is lost.
func (s *sketch) requireAnOptimum() bool {
	r := symmetry.Reduce(s.m, 1<<30)
	if r.Model == nil {
		return false
	}
	optima := s.optima()
	kept := slices.DeleteFunc(slices.Clone(optima), func(a model.Assignment) bool { return propagators.Check(r.Model, a) != nil })
	if len(optima) > 0 && len(kept) == 0 {
		for _, c := range r.Constraints {
			s.Logf("%T%[1]v %v", c.Relation, c.Enforcer)
		}
		s.Fatalf("on %v, none of %v is kept", s.m.Variables, optima)
	}
	return len(kept) < len(optima)
}

func TestAnOptimumIsKept(t *testing.T) {
	reduced := 0
	proptest.Seeded(t, func(g *proptest.Gen) {
		s := newSketch(g)
		var defined []model.Int
		for range g.Between(1, 2) {
			kind, k := int64(rapid.Uint64().Draw(g.T, "kind")*0x9e3779b97f4a7c15>>40%17), g.Between(0, 2)
			for _, row := range s.rows {
				defined = append(defined, s.constrain(kind, k, row)...)
			}
		}
		s.aim(defined)
		if g.OneIn(3) {
			vars := rapid.Permutation(slices.Concat(append(s.rows, defined)...)).Draw(g.T, "order")
			s.m.Search.Steps = []model.Step{{Vars: vars[:len(vars)/2], Value: model.MaxValue}, {Vars: vars}}
		}
		if s.requireAnOptimum() {
			reduced++
		}
	})
	if t.Log(reduced); reduced < 15 {
		t.Errorf("only %d models lose a solution", reduced)
	}
}

// A field that the graph leaves out would give false symmetries.
func TestTheGraphKnowsEachField(t *testing.T) {
	for fields, relations := range map[int][]model.Relation{
		1: {&model.Clause{}, &model.Conjunction{}},
		2: {&model.Parity{}, &model.Maximum{}, &model.AllDifferent{}, &model.ValueCount{}, &model.Occurs{}},
		3: {&model.Linear{}, &model.Product{}, &model.Member{}, &model.Cardinality{}, &model.BinPacking{}, &model.Circuit{}},
		4: {
			&model.Cumulative{}, &model.Disjunctive{}, &model.CardinalityRanges{}, &model.BinCapacities{}, &model.BinLoads{},
			&model.Lookup{}, &model.Element{}, &model.Inverse{},
		},
		5: {&model.Rectangles{}, &model.Count{}},
	} {
		for _, r := range relations {
			if reflect.TypeOf(r).Elem().NumField() != fields {
				t.Errorf("%T has changed; draw it anew in relations.go", r)
			}
		}
	}
}
