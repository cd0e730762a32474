package presolve

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/flatzinc/arith"
)

// Group is literals of which at most one is true, or exactly one if Exact is set.
type Group struct {
	Literals []Move
	Exact    bool
}

// leastGroup is the fewest terms of the cost that make a group.
const leastGroup = 3

// groupCost finds the sums that make up the objective, and groups among their terms. A sum alone
// assumes that all its terms can be at their best together, where only one of a group can.
func (s *survey) groupCost() {
	if s.Solve.Goal == flatzinc.Satisfy || s.Solve.Objective.Kind != flatzinc.Var {
		return
	}
	gains := s.findGains()
	if !s.anyLiteral(gains) {
		return
	}
	var candidates []Group
	for _, i := range s.sums {
		if moves, exact := s.atMostOne(&s.Constraints[i]); moves != nil {
			candidates = append(candidates, Group{moves, exact})
		}
	}
	slices.SortStableFunc(candidates, func(a, b Group) int { return cmp.Compare(len(b.Literals), len(a.Literals)) })
	for _, c := range candidates {
		s.addGroup(c.Literals, c.Exact, gains)
	}
	var edges [][2]int32
	for _, c := range s.clauses {
		a, open := s.current(c.conflict[0])
		if b, alsoOpen := s.current(c.conflict[1]); open && alsoOpen && gains[a] && gains[b] && a.Root() != b.Root() {
			edges = append(edges, [2]int32{int32(a), int32(b)})
		}
	}
	for _, c := range findCliques(edges, leastGroup, true) {
		moves := make([]Move, len(c.nodes))
		for i, n := range c.nodes {
			moves[i] = Move(n)
		}
		s.addGroup(moves, false, gains)
	}
}

func (s *survey) anyLiteral(moves []bool) bool {
	for m, listed := range moves {
		if listed && s.isBinary(Move(m).Root()) {
			return len(s.CostSums) > 0
		}
	}
	return false
}

// current returns a literal of a former root in terms of its present one, and false if it is fixed.
func (s *survey) current(m Move) (Move, bool) {
	now, open := s.rise(m.Root())
	return now ^ m&1, open
}

// findGains fills CostSums, and returns by move whether it lowers one of them.
func (s *survey) findGains() []bool {
	objective := s.Views[s.Solve.Objective.Value]
	definers := map[int32]*flatzinc.Constraint{}
	for _, i := range s.sums {
		if c := &s.Constraints[i]; c.Defines != flatzinc.NoVariable {
			definers[s.Views[c.Defines].Root] = c
		}
	}
	for k := len(s.sums) - 1; k >= 0 && definers[objective.Root] == nil; k-- {
		if c := &s.Constraints[s.sums[k]]; s.coefficient(c, objective.Root) != 0 {
			definers[objective.Root] = c
		}
	}
	gains := make([]bool, 2*len(s.Variables))
	s.CostSums = map[*flatzinc.Constraint]bool{}
	open := []Move{moveOf(objective, 1)}
	if s.Solve.Goal == flatzinc.Minimize {
		open[0] ^= 1
	}
	for len(open) > 0 {
		m := open[len(open)-1]
		open, gains[m] = open[:len(open)-1], true
		c := definers[m.Root()]
		if c == nil || s.CostSums[c] {
			continue
		}
		s.CostSums[c] = true
		// The other terms move against the defined one.
		against := m&1 ^ moveOf(View{1, 0, 0}, -s.coefficient(c, m.Root()))
		for _, t := range s.reader.Read(s.Model, c).Terms {
			if t.X.Kind == flatzinc.Var && s.Views[t.X.Value].Root != m.Root() {
				open = append(open, moveOf(s.Views[t.X.Value], t.Coef)^against)
			}
		}
	}
	return gains
}

// coefficient returns that of the first term of a sum that is on a root, or 0.
func (s *survey) coefficient(c *flatzinc.Constraint, root int32) int64 {
	for _, t := range s.reader.Read(s.Model, c).Terms {
		if t.X.Kind == flatzinc.Var && s.Views[t.X.Value].Root == root {
			return arith.Mul(t.Coef, s.Views[t.X.Value].Scale)
		}
	}
	return 0
}

// atMostOne returns the literals of a sum that counts them and allows just one, or nil.
func (s *survey) atMostOne(c *flatzinc.Constraint) (moves []Move, exact bool) {
	l := s.reader.Read(s.Model, c)
	if arith.Abs(l.Constant) > viewRange {
		return nil, false
	}
	slack := l.Constant
	for _, t := range l.Terms {
		if t.X.Kind != flatzinc.Var || arith.Abs(t.Coef) != 1 {
			return nil, false
		}
		view := s.Views[t.X.Value]
		d := s.Domains[view.Root]
		if open := s.isBinary(view.Root); open && arith.Abs(view.Scale) == 1 {
			moves = append(moves, moveOf(view, t.Coef))
		} else if !isFixed(d) || arith.Abs(d[0].Min) > viewRange {
			return nil, false
		}
		slack -= min(t.Coef*(view.Scale*d[0].Min+view.Offset), t.Coef*(view.Scale*d[0].Max+view.Offset))
	}
	switch {
	case slack == 1:
		return moves, l.Relation == Equal
	case slack == int64(len(moves))-1 && l.Relation == Equal:
		for i := range moves {
			moves[i] ^= 1
		}
		return moves, true
	}
	return nil, false
}

// addGroup takes the literals that matter to the cost and are in no group yet. Unless one of
// them must be true, only those that lower it matter.
func (s *survey) addGroup(moves []Move, exact bool, gains []bool) {
	exact = exact && !slices.ContainsFunc(moves, func(m Move) bool { return !gains[m] && !gains[m^1] })
	if !exact {
		moves = slices.DeleteFunc(moves, func(m Move) bool { return !gains[m] })
	}
	if len(moves) < leastGroup {
		return
	}
	for _, m := range moves {
		gains[m], gains[m^1] = false, false
	}
	s.Exclusive = append(s.Exclusive, Group{moves, exact})
}
