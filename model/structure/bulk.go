package structure

import (
	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// Bulk is what makes a model larger in a store than it is as input.
type Bulk struct {
	// Literals counts those for single values, arcs and nodes of diagrams.
	Literals int64
	// Widest is the most variables in one constraint, in which each decision may move all the others.
	Widest int64
	// Tuples counts the rows of tables, and the cells of matrices that their indices can reach.
	Tuples int64
}

// mostListedPairs is about where an all_different stops making a literal for each item and value.
const mostListedPairs = 1 << 18

func (s *Structure) estimateBulk() (bulk Bulk) {
	listed := make([]int64, len(s.Variables)) // the values of each variable that get a literal
	list := func(most int, xs ...model.Int) {
		for _, x := range xs {
			listed[x.Var] = max(listed[x.Var], min(s.SizeOf(x), int64(most)))
		}
	}
	for i := range s.Constraints {
		var width int
		switch r := s.Constraints[i].Relation.(type) {
		case *model.Circuit:
			list(len(r.Next), r.Next...)
		case *model.Inverse:
			list(len(r.G), r.F...)
			list(len(r.F), r.G...)
		case *model.Element:
			list(len(r.Items), r.Index)
		case *model.Lookup:
			list(len(r.Values), r.Index, r.Result)
		case *model.Table:
			bulk.Tuples += int64(len(r.Cells) / len(r.Items))
		case *model.Matrix:
			bulk.Tuples += min(int64(len(r.Cells)), arith.Mul(s.SizeOf(r.Row), s.SizeOf(r.Column)))
		case *model.Regular:
			bulk.Literals += int64(len(r.Word)) * int64(len(r.Transitions)) / r.Symbols
		case *model.AllDifferent:
			width = len(r.Items)
			if width*width <= mostListedPairs {
				list(width, r.Items...)
			}
		case *model.ValueCount:
			list(len(r.Items), r.Items...)
		case *model.Cumulative:
			width = len(r.Starts)
		case *model.Disjunctive:
			width = len(r.Starts)
		case *model.Rectangles:
			width = len(r.Xs)
		case *model.Linear:
			width = len(r.Terms)
		case *model.Cardinality:
			list(len(r.Values), r.Items...)
		case *model.CardinalityRanges:
			list(len(r.Values), r.Items...)
		default:
			width = len(classified(r))
		}
		bulk.Widest = max(bulk.Widest, int64(width))
	}
	for _, values := range listed {
		bulk.Literals += values
	}
	return bulk
}
