package presolve

import (
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
)

// Move is a root going up (even) or down (odd). For a root with two values it is also the
// literal that this makes true.
type Move int32

// Root returns the variable that moves.
func (m Move) Root() int32 { return int32(m >> 1) }

// Down reports whether it moves down.
func (m Move) Down() bool { return m&1 != 0 }

// moveOf returns the move that raises sign times a view.
func moveOf(view View, sign int64) Move {
	if (view.Scale < 0) != (sign < 0) {
		return Move(2*view.Root + 1)
	}
	return Move(2 * view.Root)
}

// clause is a constraint that says only that two literals are not both true.
type clause struct {
	constraint int32
	conflict   [2]Move
}

// survey is what one pass over the constraints gathers for the later steps.
type survey struct {
	*Reduced
	reader Reader
	// distinct numbers, by root and from 1, an all_different that it is in.
	distinct []int32
	// differences are the reified comparisons of two variables, and unequals the plain x != y.
	differences, unequals []difference
	clauses               []clause
	// sums are the enforced sums of three or more terms, clauses aside.
	sums []int32
}

func newSurvey(r *Reduced) *survey {
	s := &survey{Reduced: r}
	for i := range r.Constraints {
		if !r.Absorbed[i] {
			s.visit(int32(i), &r.Constraints[i])
		}
	}
	return s
}

func (s *survey) visit(i int32, c *flatzinc.Constraint) {
	// The commonest constraints are told apart without reading their terms.
	switch c.Name {
	case allDifferent:
		s.markDistinct(i, s.Array(c.Args[0]))
	case "bool_clause":
		if len(s.Array(c.Args[0]))+len(s.Array(c.Args[1])) == 2 {
			s.visitPair(i, c)
		}
	case "array_bool_or", "array_bool_and":
		if c.Args[1].Kind != flatzinc.Var && len(s.Array(c.Args[0])) == 2 {
			s.visitPair(i, c)
		}
	case "int_ne", "int_le", "bool_le", "bool_or", "int_eq_reif", "int_ne_reif", "int_le_reif", "int_lt_reif", "int_le_imp", "int_lt_imp":
		if c.Args[0].Kind == flatzinc.Var && c.Args[1].Kind == flatzinc.Var {
			s.visitPair(i, c)
		}
	case "int_lin_eq", "int_lin_le", "bool_lin_eq", "bool_lin_le":
		if len(s.Array(c.Args[1])) > 2 || c.Args[2].Kind == flatzinc.Var {
			s.sums = append(s.sums, i)
		} else if s.Solve.Goal != flatzinc.Satisfy {
			s.visitPair(i, c)
		}
	case "int_lin_ne", "int_lin_eq_reif", "int_lin_ne_reif", "int_lin_le_reif", "int_lin_le_imp":
		if len(s.Array(c.Args[1])) == 2 {
			s.visitPair(i, c)
		}
	}
}

func (s *survey) visitPair(i int32, c *flatzinc.Constraint) {
	l := s.reader.Read(s.Model, c)
	if len(l.Terms) != 2 {
		return
	}
	switch sum := s.shortSum(l.Terms, l.Constant); {
	case sum.size != 2 || arith.Abs(sum.coefs[0]) != 1 || arith.Abs(sum.coefs[1]) != 1:
	case l.Control.Kind == flatzinc.Var:
		s.differences = push(s.differences, newDifference(i, l, sum))
	case l.Enforced() && l.Relation == Unequal:
		s.unequals = push(s.unequals, newDifference(i, l, sum))
	case l.Enforced() && l.Relation == AtMost && s.isBinary(sum.roots[0]) && s.isBinary(sum.roots[1]):
		found, top := clause{constraint: i}, int64(0)
		for k, root := range sum.roots {
			found.conflict[k] = moveOf(View{1, 0, root}, sum.coefs[k])
			top += max(sum.coefs[k]*s.Domains[root][0].Min, sum.coefs[k]*s.Domains[root][0].Max)
		}
		if top == sum.constant+1 {
			s.clauses = push(s.clauses, found)
		}
	}
}

// push doubles a full list, where append would copy a long one many times.
func push[T difference | clause](list []T, item T) []T {
	if len(list) == cap(list) {
		list = slices.Grow(list, len(list)+16)
	}
	return append(list, item)
}

// isBinary reports whether a root has two consecutive, small values.
func (r *Reduced) isBinary(root int32) bool {
	d := r.Domains[root]
	return len(d) == 1 && d[0].Min == d[0].Max-1 && arith.Abs(d[0].Min) < viewRange
}

// rise returns the move that makes a Boolean variable true, and false if it is fixed.
func (r *Reduced) rise(v int32) (Move, bool) {
	view := r.resolve(v)
	return moveOf(view, 1), r.isBinary(view.Root)
}

// join makes two open literals equivalent, and reports whether it could.
func (r *Reduced) join(a, b Move) bool {
	if a.Root() == b.Root() {
		return a == b
	}
	sum := shortSum{size: 2}
	for k, m := range [...]Move{a, b} {
		// The literal is sign * root, less the least value of that.
		d, sign, side := r.Domains[m.Root()][0], int64(1-2*(m&1)), int64(1-2*k)
		sum.coefs[k], sum.roots[k] = side*sign, m.Root()
		sum.constant += side * min(sign*d.Min, sign*d.Max)
	}
	return r.absorbEqual(sum)
}
