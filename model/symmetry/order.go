package symmetry

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// ordering is the order of assignments. Any is right. A good one follows the model's search, and starts
// with the variables that constrain the others most.
type ordering struct {
	// order has each variable once, as an operand whose low values come first.
	order []model.Int
	// decisions counts those at its start that the others follow from. The first of those have names
	// for values, and the very first are under a ceiling.
	decisions, names, capped int
	// hasNames marks the classes of those that have names for values.
	hasNames map[model.Var]bool
}

// standing is what a variable's place depends on.
type standing struct {
	// tier is lower for what must or should come first.
	tier int
	// searched is the place in the model's search, counted from 1, or 0.
	searched int
	// clique is the size of the largest AllDifferent if the variable is in that.
	clique int
	weight int64
	// falls says that high values come first.
	falls bool
}

// The tiers. Value precedence needs variables whose values are names to come first, and those under a ceiling before
// all. The order with priced variables is only for dominance.
const (
	priced = iota
	underCeiling
	naming
	deciding
	following
)

func (e *encoder) findOrder(prices []model.Term) {
	standings := e.standings()
	for i, t := range prices {
		standings[t.Var] = standing{tier: priced, searched: i + 1}
	}
	for v := range e.Variables[1:] {
		e.order = append(e.order, model.Var(v+1).Int())
	}
	slices.SortStableFunc(e.order, func(x, y model.Int) int {
		a, b := &standings[x.Var], &standings[y.Var]
		return cmp.Or(a.tier-b.tier, cmp.Compare(uint(a.searched-1), uint(b.searched-1)), b.clique-a.clique, cmp.Compare(b.weight, a.weight))
	})
	for i, x := range e.order {
		if standings[x.Var].falls && e.isRigid(x.Var) {
			e.order[i] = x.Neg()
		}
		tier := standings[x.Var].tier
		e.decisions += int(arith.Bit(tier <= deciding))
		e.names += int(arith.Bit(tier <= naming))
		e.capped += int(arith.Bit(tier == underCeiling))
	}
	e.hasNames = map[model.Var]bool{}
	for _, x := range e.order[:e.names] {
		e.hasNames[e.root(x.Var)] = true
	}
	if e.decisions == 0 {
		e.decisions = len(e.order)
	}
}

func (e *encoder) standings() []standing {
	standings := make([]standing, len(e.Variables))
	for v, variable := range e.Variables {
		standings[v] = standing{tier: deciding, falls: variable.Domain.IsBinary()}
	}
	e.weigh(standings)
	for _, c := range e.Constraints {
		standings[c.Defines].tier = following
	}
	standings[e.Cost().Var].tier = following
	place := 0
	for _, step := range e.Search.Steps {
		for _, x := range step.Vars {
			if s := &standings[x.Var]; !step.IsHint && s.searched == 0 {
				s.tier = deciding
				s.falls = x.Scale < 0 != (step.Value == model.MaxValue || step.Value == model.UpperHalf)
				// Only input order says anything of the variables within a step.
				s.searched = place + 1
				place += int(arith.Bit(step.Variable == model.InputOrder))
			}
		}
		place++
	}
	for v := range standings {
		if s := &standings[v]; s.tier == deciding && !e.isRigid(model.Var(v)) {
			s.tier = naming
		}
	}
	for _, x := range e.ceiling.items {
		if !e.isRigid(x.Var) {
			standings[x.Var].tier = underCeiling
		}
	}
	return standings
}

// weigh adds up what each variable takes of the constraints. A Boolean that says something of one variable passes its weight on.
func (e *encoder) weigh(standings []standing) {
	add := func(v model.Var, weight int64) { standings[v].weight = arith.Add(standings[v].weight, weight) }
	addItems := func(bins []model.Int, weights []int64) {
		for i, x := range bins {
			add(x.Var, weights[i])
		}
	}
	var clique []model.Int
	for _, c := range e.Constraints {
		switch r := c.Relation.(type) {
		case *model.Linear:
			for _, t := range r.Terms {
				add(t.Var, arith.Abs(t.Coef))
			}
		case *model.AllDifferent:
			for _, x := range r.Items {
				add(x.Var, int64(len(r.Items)-1))
			}
			if len(r.Items) > len(clique) {
				clique = r.Items
			}
		case *model.BinPacking:
			addItems(r.Bins, r.Weights)
		case *model.BinCapacities:
			addItems(r.Bins, r.Weights)
		case *model.BinLoads:
			addItems(r.Bins, r.Weights)
		}
	}
	for _, c := range e.Constraints {
		if l, is := c.Relation.(*model.Linear); is && len(l.Terms) == 1 && !c.IsPlain() {
			add(l.Terms[0].Var, standings[c.Enforcer.Var()].weight)
		}
	}
	for _, x := range clique {
		standings[x.Var].clique = len(clique)
	}
}
