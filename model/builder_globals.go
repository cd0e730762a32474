package model

import (
	"errors"
	"fmt"
	"slices"
)

// Positions, nodes and bins count from 0.

// AllDifferent requires that no two items have the same value.
func (b *Builder) AllDifferent(items ...Expr) { b.AllDifferentExcept(items) }

// AllDifferentExcept requires that no two items share a value other than the given ones.
func (b *Builder) AllDifferentExcept(items []Expr, except ...int64) {
	b.add(&AllDifferent{b.operands(items), SetOf(b.numbers(except...)...)})
}

// Cardinality requires that values[k] is taken by counts[k] of the items.
func (b *Builder) Cardinality(items []Expr, values []int64, counts []Expr) {
	b.add(&Cardinality{b.operands(items), b.numbers(values...), b.operands(counts)})
}

// CardinalityRanges requires that values[k] is taken by from least[k] to most[k] of the items.
func (b *Builder) CardinalityRanges(items []Expr, values, least, most []int64) {
	b.add(&CardinalityRanges{b.operands(items), b.numbers(values...), b.numbers(least...), b.numbers(most...)})
}

// Occurs requires that one of the items equals value.
func (b *Builder) Occurs(items []Expr, value Expr) {
	b.add(&Occurs{b.operands(items), b.operand(value)})
}

// Inverse requires that f[i] = j exactly when g[j] = i.
func (b *Builder) Inverse(f, g []Expr) {
	b.paired(len(f), "items in f", len(g), "in g")
	b.add(&Inverse{F: b.operands(f), G: b.operands(g)})
}

// Circuit requires that following next leads through all nodes and back.
func (b *Builder) Circuit(next ...Expr) {
	// A single node is its own next, which only the optional form allows.
	b.add(&Circuit{Next: b.operands(next), Optional: len(next) == 1})
}

// Subcircuit is Circuit without the nodes that are their own next.
func (b *Builder) Subcircuit(next ...Expr) { b.add(&Circuit{Next: b.operands(next), Optional: true}) }

// LexLess requires that xs comes before ys in a dictionary.
func (b *Builder) LexLess(xs, ys []Expr) { b.add(&Lexicographic{b.operands(xs), b.operands(ys), true}) }

// LexAtMost requires that xs does not come after ys in a dictionary.
func (b *Builder) LexAtMost(xs, ys []Expr) {
	b.add(&Lexicographic{b.operands(xs), b.operands(ys), false})
}

// ValueChain requires that each value of the chain occurs among the items only after the one before it.
func (b *Builder) ValueChain(chain []int64, items []Expr) {
	b.add(&ValueChain{b.numbers(chain...), b.operands(items)})
}

// ValueSequence requires that each value above 1 occurs among the items only after the one below it.
func (b *Builder) ValueSequence(items ...Expr) { b.add(&ValueSequence{b.operands(items)}) }

// Table requires that the items are one of the rows.
func (b *Builder) Table(items []Expr, rows [][]int64) {
	b.add(&Table{b.someOperands(items), b.cells(rows, len(items))})
}

// Reject is the state of an automaton from which no word is accepted.
const Reject = -1

// Automaton requires that the word leads from the start state to a final one. next[state][symbol]
// is the state that follows, or Reject. States and symbols count from 0.
func (b *Builder) Automaton(word []Expr, next [][]int64, start int64, final ...int64) {
	if len(next) == 0 {
		b.fail(errors.New("it needs at least one state"))
		return
	}
	if len(next[0]) == 0 {
		b.fail(errors.New("it needs at least one symbol"))
		return
	}
	fromOne := func(what string, least int64, states ...int64) []int64 {
		shifted := make([]int64, len(states))
		for i, state := range states {
			if state < least || state >= int64(len(next)) {
				b.fail(fmt.Errorf("the %s state %d is not in 0..%d", what, state, len(next)-1))
			}
			shifted[i] = state + 1
		}
		return shifted
	}
	b.add(&Regular{
		Word: b.operands(word), Symbols: int64(len(next[0])), Transitions: fromOne("next", Reject, b.cells(next, len(next[0]))...),
		Start: fromOne("start", 0, start)[0], Final: SetOf(fromOne("final", 0, final...)...),
	})
}

// Diagram requires that the word spells a path through a decision diagram, from node 1 to node 0.
// Node k is at levels[k-1], and the root at level 1.
func (b *Builder) Diagram(word []Expr, levels []int64, edges []Edge) {
	edges = slices.Clone(edges)
	for i, e := range edges {
		edges[i].Label = b.checked(Union(slices.Clone(e.Label)))
	}
	b.add(&Diagram{b.operands(word), b.numbers(levels...), edges})
}

// BinPacking requires that item i is in bins[i], and that each bin holds no more weight than its capacity.
func (b *Builder) BinPacking(bins []Expr, weights, capacities []int64) {
	b.paired(len(weights), "weights", len(bins), "items")
	b.add(&BinCapacities{Bins: b.operands(bins), Weights: b.numbers(weights...), Capacities: b.numbers(capacities...)})
}

// BinLoads requires that item i is in bins[i], and that each bin holds exactly its load.
func (b *Builder) BinLoads(bins []Expr, weights []int64, loads []Expr) {
	b.paired(len(weights), "weights", len(bins), "items")
	b.add(&BinLoads{Bins: b.operands(bins), Weights: b.numbers(weights...), Loads: b.operands(loads)})
}

// Interval is the times from Start up to, but without, End. It takes part in a constraint only if
// it is Present, which it is unless that is set. Its Length is never negative.
type Interval struct {
	Start, Length Expr
	Present       Bool
}

// End returns Start + Length.
func (v Interval) End() Expr { return v.Start.Plus(v.Length) }

// NoOverlap requires that, of any two present intervals, one ends by the start of the other. An empty one may be anywhere.
func (b *Builder) NoOverlap(intervals ...Interval) {
	r := &Disjunctive{}
	for i, v := range intervals {
		b.mayBeAmount("length", i, v.Length)
		r.Starts = append(r.Starts, b.operand(v.Start))
		r.Lengths = append(r.Lengths, b.operand(v.Length))
		r.Present = append(r.Present, b.lit(v.Present))
	}
	b.add(r)
}

// Cumulative requires that the present intervals at any time demand no more than the capacity.
// A present interval never has a negative demand.
func (b *Builder) Cumulative(intervals []Interval, demands []Expr, capacity Expr) {
	if !b.paired(len(demands), "demands", len(intervals), "intervals") {
		return
	}
	if len(intervals) == 0 { // the relation would leave the capacity free
		b.Require(capacity.Ge(Const(0)))
		return
	}
	r := &Cumulative{Capacity: b.operand(capacity)}
	for i, v := range intervals {
		b.mayBeAmount("length", i, v.Length)
		b.mayBeAmount("demand", i, demands[i])
		r.Starts = append(r.Starts, b.operand(v.Start))
		r.Lengths = append(r.Lengths, b.operand(v.Length))
		r.Demands = append(r.Demands, b.ifPresent(v, demands[i]))
	}
	b.add(r)
}

// NoOverlap2D requires that no two of the rectangles xs[i] by ys[i] overlap. One is present if both
// its sides are. One without area may be anywhere.
func (b *Builder) NoOverlap2D(xs, ys []Interval) {
	if !b.paired(len(xs), "intervals in xs", len(ys), "in ys") {
		return
	}
	r := &Rectangles{}
	for i, x := range xs {
		y := ys[i]
		b.mayBeAmount("width", i, x.Length)
		b.mayBeAmount("height", i, y.Length)
		b.Require(x.Length.Ge(Const(0)), y.Length.Ge(Const(0)))
		r.Xs = append(r.Xs, b.operand(x.Start))
		r.Ys = append(r.Ys, b.operand(y.Start))
		r.Widths = append(r.Widths, b.ifPresent(x, x.Length))
		r.Heights = append(r.Heights, b.ifPresent(y, y.Length))
	}
	b.add(r)
}

// mayBeAmount refuses what can only be negative, which would leave no solution and no clue why.
func (b *Builder) mayBeAmount(what string, position int, e Expr) {
	if b.model.DomainOfSum(b.sum(e)).Max() < 0 {
		b.fail(fmt.Errorf("the %s of interval %d is negative", what, position))
	}
}

// ifPresent returns an amount that is 0 for an absent interval.
func (b *Builder) ifPresent(v Interval, amount Expr) Int {
	switch {
	case v.Present.lit == True:
	case amount.terms == nil && amount.err == nil:
		amount = v.Present.Int().Times(amount.constant)
	default:
		amount = b.Product(v.Present.Int(), amount)
	}
	return b.operand(amount)
}
