package presolve

import (
	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
)

// viewRange bounds the values of variables joined by more than plain equality. It keeps
// every scale under 2^31 and every offset under 2^60, however views are chained.
const viewRange = 1 << 29

// shortSum is a*x + b*y compared with constant, over size distinct unfixed roots.
// size is negative for a sum that is longer, or whose numbers are too large.
type shortSum struct {
	coefs    [2]int64
	roots    [2]int32
	size     int
	constant int64
}

func (r *Reduced) shortSum(terms []Term, constant int64) shortSum {
	sum := shortSum{constant: constant}
	var exact arith.Exact
	for _, t := range terms {
		coef, view := t.Coef, View{Offset: t.X.Value}
		if t.X.Kind == flatzinc.Var {
			view = r.resolve(int32(t.X.Value))
			if d := r.Domains[view.Root]; isFixed(d) {
				view = View{Offset: exact.MulAdd(view.Scale, d[0].Min, view.Offset)}
			}
		}
		sum.constant = exact.MulAdd(-coef, view.Offset, sum.constant)
		if view.Scale == 0 || coef == 0 {
			continue
		}
		if sum.size == 2 || sum.size == 1 && sum.roots[0] == view.Root {
			return shortSum{size: -1}
		}
		sum.coefs[sum.size], sum.roots[sum.size] = exact.MulAdd(coef, view.Scale, 0), view.Root
		sum.size++
	}
	if exact.Overflowed || arith.Abs(sum.constant) > flatzinc.MaxInt/4 {
		sum.size = -1
	}
	return sum
}

func isFixed(d flatzinc.IntSet) bool { return len(d) == 1 && d[0].Min == d[0].Max }

// resolve returns the view of v on its root, and shortens the way there.
func (r *Reduced) resolve(v int32) View {
	for {
		view := r.Views[v]
		parent := r.Views[view.Root]
		if parent.Root == view.Root {
			return view
		}
		// Halving the whole path keeps long chains of aliases linear.
		for at := v; r.Views[at].Root != at; at = r.Views[at].Root {
			own := r.Views[at]
			up := r.Views[own.Root]
			r.Views[at] = View{own.Scale * up.Scale, own.Scale*up.Offset + own.Offset, up.Root}
		}
	}
}

func (r *Reduced) absorbAtMost(sum shortSum) bool {
	if sum.size != 1 {
		return false
	}
	r.narrow(View{sum.coefs[0], 0, sum.roots[0]}, flatzinc.IntSet{{Min: -flatzinc.Infinity, Max: sum.constant}})
	return true
}

func (r *Reduced) absorbEqual(sum shortSum) bool {
	switch sum.size {
	case 1:
		r.narrow(View{sum.coefs[0], 0, sum.roots[0]}, flatzinc.IntSet{{Min: sum.constant, Max: sum.constant}})
		return true
	case 2:
		// The earlier variable stays where there is a choice, as it tends to be the model's own.
		later := 0
		if sum.roots[1] > sum.roots[0] {
			later = 1
		}
		return r.substitute(sum, later) || r.substitute(sum, 1-later)
	}
	return false
}

// substitute turns term i of an equation into a view of the other term.
func (r *Reduced) substitute(sum shortSum, i int) bool {
	a, b := sum.coefs[i], sum.coefs[1-i]
	if b%a != 0 || sum.constant%a != 0 {
		return false
	}
	gone, view := sum.roots[i], View{-b / a, sum.constant / a, sum.roots[1-i]}
	domain := r.Domains[view.Root].Intersect(preimage(view, r.Domains[gone]))
	if view.Scale != 1 || view.Offset != 0 {
		if len(domain) == 0 || isFixed(domain) {
			return false
		}
		for _, end := range []int64{domain[0].Min, domain[len(domain)-1].Max} {
			if arith.Abs(end) > viewRange || arith.Abs(arith.Add(arith.Mul(view.Scale, end), view.Offset)) > viewRange {
				return false
			}
		}
	}
	r.Views[gone], r.Domains[view.Root] = view, domain
	return true
}

// restrict confines a variable to a set, and reports false for a constant.
func (r *Reduced) restrict(e flatzinc.Expr, set flatzinc.IntSet) bool {
	if e.Kind == flatzinc.Var {
		r.narrow(r.resolve(int32(e.Value)), set)
	}
	return e.Kind == flatzinc.Var
}

func (r *Reduced) narrow(view View, set flatzinc.IntSet) {
	r.Domains[view.Root] = r.Domains[view.Root].Intersect(preimage(view, set))
}

// preimage returns the values of the root at which the view lies in set.
func preimage(view View, set flatzinc.IntSet) flatzinc.IntSet {
	if view.Scale == 1 && view.Offset == 0 {
		return set
	}
	var image flatzinc.IntSet
	scale := arith.Abs(view.Scale)
	for i, r := range set {
		offset := view.Offset
		if view.Scale < 0 {
			r = set[len(set)-1-i]
			r, offset = flatzinc.Range{Min: -r.Max, Max: -r.Min}, -offset
		}
		if r.Min != -flatzinc.Infinity {
			r.Min = arith.CeilDiv(r.Min-offset, scale)
		}
		if r.Max != flatzinc.Infinity {
			r.Max = arith.FloorDiv(r.Max-offset, scale)
		}
		image = Extend(image, r.Min, r.Max)
	}
	return image
}
