package structure

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/internal/clique"
)

// leastGroup is the fewest terms of the cost that make a group.
const leastGroup = 3

// Group is literals of which at most one is true, or exactly one if Exact is set.
type Group struct {
	Lits  []model.Lit
	Exact bool
}

// grouping hands each literal of the cost to at most one group.
type grouping struct {
	gains  []bool
	groups []Group
}

// findGroups looks among the terms of the cost. A sum alone assumes that all its terms can be at
// their best together, where only one of a group can.
func (s *Structure) findGroups() []Group {
	cost := s.CostSum()
	if len(cost.Sums) == 0 || !s.anyLiteral(cost.gains) {
		return nil
	}
	var counts []Group
	var conflicts [][2]model.Lit
	var reader model.LinearReader
	for i := range s.Constraints {
		c := &s.Constraints[i]
		if clause, is := c.Relation.(*model.Clause); !c.IsPlain() || is && len(clause.Lits) != 2 {
			continue
		}
		switch group := s.exclusive(reader.Read(c.Relation)); {
		case len(group.Lits) > 2:
			counts = append(counts, group)
		case len(group.Lits) == 2 && cost.gains[group.Lits[0]] && cost.gains[group.Lits[1]]:
			conflicts = append(conflicts, [2]model.Lit(group.Lits))
		}
	}
	g := grouping{gains: slices.Clone(cost.gains)}
	slices.SortStableFunc(counts, func(a, b Group) int { return cmp.Compare(len(b.Lits), len(a.Lits)) })
	for _, group := range counts {
		g.add(group)
	}
	g.addCliques(conflicts)
	return g.groups
}

func (s *Structure) anyLiteral(gains []bool) bool {
	for l, gain := range gains {
		if gain && s.Domain(model.Lit(l).Var()).IsBinary() {
			return true
		}
	}
	return false
}

// exclusive returns the literals of a sum that counts them and allows just one, if it does.
func (s *Structure) exclusive(l *model.Linear) Group {
	if l == nil || l.Comparison == model.Unequal || arith.Abs(l.Constant) > model.ViewRange {
		return Group{}
	}
	slack := l.Constant
	for _, t := range l.Terms {
		if arith.Abs(t.Coef) != 1 || !s.Domain(t.Var).IsBinary() {
			return Group{}
		}
		slack -= min(t.Coef, 0)
	}
	exact := l.Comparison == model.Equal
	if slack != 1 && (!exact || slack != int64(len(l.Terms))-1) {
		return Group{}
	}
	lits := make([]model.Lit, len(l.Terms))
	for i, t := range l.Terms {
		lits[i] = lowering(t)
		if slack == 1 {
			lits[i] = lits[i].Not()
		}
	}
	return Group{lits, exact}
}

func (g *grouping) addCliques(conflicts [][2]model.Lit) {
	var edges [][2]int32
	for _, pair := range conflicts {
		if a, b := pair[0], pair[1]; g.gains[a] && g.gains[b] && a.Var() != b.Var() {
			edges = append(edges, [2]int32{int32(a), int32(b)})
		}
	}
	for _, found := range clique.Find(edges, leastGroup, true) {
		lits := make([]model.Lit, len(found.Nodes))
		for i, node := range found.Nodes {
			lits[i] = model.Lit(node)
		}
		g.add(Group{Lits: lits})
	}
}

// add takes the literals that matter to the cost and are in no group yet. Unless one of
// them must be true, only those that lower it matter.
func (g *grouping) add(group Group) {
	group.Exact = group.Exact && !slices.ContainsFunc(group.Lits, func(l model.Lit) bool { return !g.gains[l] && !g.gains[l.Not()] })
	if !group.Exact {
		group.Lits = slices.DeleteFunc(group.Lits, func(l model.Lit) bool { return !g.gains[l] })
	}
	if len(group.Lits) < leastGroup {
		return
	}
	for _, l := range group.Lits {
		g.gains[l] = false
		g.gains[l.Not()] = false
	}
	g.groups = append(g.groups, group)
}
