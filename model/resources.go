package model

import (
	"errors"
	"slices"
)

// Cumulative holds if the tasks that run at any time demand no more than the capacity.
// No length or demand is negative. An absent task is one without demand.
type Cumulative struct {
	Starts, Lengths, Demands []Int
	Capacity                 Int
}

// Map implements Relation.
func (r Cumulative) Map(m Mapper) Relation {
	r.Starts = m.Ints(r.Starts)
	r.Lengths = m.Ints(r.Lengths)
	r.Demands = m.Ints(r.Demands)
	r.Capacity = m.Int(r.Capacity)
	return &r
}

// Validate implements Shaped.
func (r Cumulative) Validate() error {
	return parallel(len(r.Starts), len(r.Lengths), len(r.Demands))
}

// Disjunctive holds if, of any two present tasks, one ends by the start of the other.
// No length is negative. Unless Strict, an empty task counts as absent.
type Disjunctive struct {
	Starts, Lengths []Int
	Present         []Lit
	Strict          bool
}

// Map implements Relation.
func (r Disjunctive) Map(m Mapper) Relation {
	r.Starts = m.Ints(r.Starts)
	r.Lengths = m.Ints(r.Lengths)
	r.Present = m.Lits(r.Present)
	return &r
}

// Validate implements Shaped.
func (r Disjunctive) Validate() error {
	return parallel(len(r.Starts), len(r.Lengths), len(r.Present))
}

// Rectangles holds if, of any two, one ends by the start of the other along some axis.
// Unless Strict, one with a side of 0 may be anywhere.
type Rectangles struct {
	Xs, Ys, Widths, Heights []Int
	Strict                  bool
}

// Map implements Relation.
func (r Rectangles) Map(m Mapper) Relation {
	r.Xs = m.Ints(r.Xs)
	r.Ys = m.Ints(r.Ys)
	r.Widths = m.Ints(r.Widths)
	r.Heights = m.Ints(r.Heights)
	return &r
}

// Validate implements Shaped.
func (r Rectangles) Validate() error {
	return parallel(len(r.Xs), len(r.Ys), len(r.Widths), len(r.Heights))
}

// BinPacking holds if the items in any bin weigh no more than the capacity. Any integer is a bin.
type BinPacking struct {
	Bins     []Int
	Weights  []int64
	Capacity int64
}

// Map implements Relation.
func (r BinPacking) Map(m Mapper) Relation {
	r.Bins = m.Ints(r.Bins)
	return &r
}

// Validate implements Shaped.
func (r BinPacking) Validate() error {
	return weighed(r.Bins, r.Weights)
}

// BinCapacities holds if each item is in a bin, counted from First, and none holds more than its capacity.
type BinCapacities struct {
	Bins                []Int
	Weights, Capacities []int64
	First               int64
}

// Map implements Relation.
func (r BinCapacities) Map(m Mapper) Relation {
	r.Bins = m.Ints(r.Bins)
	return &r
}

// Validate implements Shaped.
func (r BinCapacities) Validate() error {
	return weighed(r.Bins, r.Weights)
}

// BinLoads holds if each item is in a bin, counted from First, and each holds exactly its load.
type BinLoads struct {
	Bins    []Int
	Weights []int64
	Loads   []Int
	First   int64
}

// Map implements Relation.
func (r BinLoads) Map(m Mapper) Relation {
	r.Bins = m.Ints(r.Bins)
	r.Loads = m.Ints(r.Loads)
	return &r
}

// Validate implements Shaped.
func (r BinLoads) Validate() error {
	return weighed(r.Bins, r.Weights)
}

func parallel(lengths ...int) error {
	if slices.Min(lengths) != slices.Max(lengths) {
		return errors.New("the arrays differ in length")
	}
	return nil
}

func weighed(bins []Int, weights []int64) error {
	if len(weights) > 0 && slices.Min(weights) < 0 {
		return errors.New("a weight is negative")
	}
	return parallel(len(bins), len(weights))
}
