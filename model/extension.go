package model

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Table holds if Items is one of the rows that Cells lists one after another.
type Table struct {
	Items []Int
	Cells []int64
}

// Map implements Relation.
func (r Table) Map(m Mapper) Relation {
	r.Items = m.Ints(r.Items)
	return &r
}

// Validate implements Shaped.
func (r Table) Validate() error {
	return makeRows(len(r.Cells), "cells", int64(len(r.Items)))
}

// Matrix is Result = the cell at Row and Column. Cells come row by row.
type Matrix struct {
	Row, Column                  Int
	FirstRow, FirstColumn, Width int64
	Cells                        []int64
	Result                       Int
}

// Map implements Relation.
func (r Matrix) Map(m Mapper) Relation {
	r.Row = m.Int(r.Row)
	r.Column = m.Int(r.Column)
	r.Result = m.Int(r.Result)
	return &r
}

// Output implements Function.
func (r Matrix) Output() Int { return r.Result }

// Validate implements Shaped.
func (r Matrix) Validate() error {
	return makeRows(len(r.Cells), "cells", r.Width)
}

// Regular holds if an automaton accepts Word. Transitions come state by state, from state 1 on,
// with one for each of the consecutive symbols. State 0 rejects.
type Regular struct {
	Word                 []Int
	FirstSymbol, Symbols int64
	Transitions          []int64
	Start                int64
	Final                IntSet
}

// Map implements Relation.
func (r Regular) Map(m Mapper) Relation {
	r.Word = m.Ints(r.Word)
	return &r
}

// Validate implements Shaped.
func (r Regular) Validate() error {
	if err := makeRows(len(r.Transitions), "transitions", r.Symbols); err != nil {
		return err
	}
	states := int64(len(r.Transitions)) / r.Symbols
	if r.Start < 1 || r.Start > states {
		return fmt.Errorf("the start state %d is not in 1..%d", r.Start, states)
	}
	for _, to := range r.Transitions {
		if to < 0 || to > states {
			return fmt.Errorf("a transition leads to state %d, which is not in 0..%d", to, states)
		}
	}
	if r.Final.Contains(0) {
		return errors.New("the rejecting state 0 cannot be final")
	}
	return nil
}

// Diagram holds if Word spells a path through a decision diagram. Levels has that of each node.
// Levels and nodes count from 1. Node 1 is the root, and node 0 accepts.
type Diagram struct {
	Word   []Int
	Levels []int64
	Edges  []Edge
}

// Map implements Relation.
func (r Diagram) Map(m Mapper) Relation {
	r.Word = m.Ints(r.Word)
	return &r
}

// Validate implements Shaped.
func (r Diagram) Validate() error {
	depth := int64(len(r.Word))
	levels := append([]int64{depth + 1}, r.Levels...)
	if len(levels) == 1 || levels[1] != 1 {
		return errors.New("node 1, the root, must be at level 1")
	}
	leaving := make([][]Range, len(levels))
	for i, e := range r.Edges {
		if e.From < 1 || e.To < 0 || max(e.From, e.To) >= int64(len(levels)) {
			return fmt.Errorf("edge %d joins the nodes %d and %d, of %d", i+1, e.From, e.To, len(r.Levels))
		}
		from, to := levels[e.From], levels[e.To]
		if from < 1 || from > depth || to != from+1 {
			return fmt.Errorf("edge %d leads from level %d to level %d, with %d variables", i+1, from, to, depth)
		}
		leaving[e.From] = append(leaving[e.From], e.Label...)
	}
	if node := slices.IndexFunc(leaving, overlap); node >= 0 {
		return fmt.Errorf("two edges that leave node %d have overlapping labels", node)
	}
	return nil
}

// Edge is one of a Diagram, which the values of Label take.
type Edge struct {
	From, To int64
	Label    IntSet
}

func overlap(ranges []Range) bool {
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Min, b.Min) })
	for i := 1; i < len(ranges); i++ {
		if ranges[i].Min <= ranges[i-1].Max {
			return true
		}
	}
	return false
}

func makeRows(count int, of string, width int64) error {
	if width < 1 || int64(count)%width != 0 {
		return fmt.Errorf("%d %s do not make rows of %d", count, of, width)
	}
	return nil
}
