package numbers

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// The size of a cluster is bounded, as exact arithmetic takes about its fourth power.
const mostColumns, mostConstraints = 64, 128

// wide is the width from which trying a variable's values one by one can take long.
var wide = ordinary(1<<12, 3)

// cluster is a few arithmetic constraints around wide variables, on variables of its own.
type cluster struct {
	constraints []model.Constraint
	// vars gives the model's variable for each, and starts with One.
	vars    []model.Var
	domains []model.IntSet
}

// isCentral reports whether the cluster has most of the model's constraints, and of their items.
func (c *cluster) isCentral(m *structure.Structure) bool {
	if 2*len(c.constraints) < len(m.Constraints) {
		return false
	}
	var items int64
	for _, constraint := range c.constraints {
		items += int64(model.Size(constraint.Relation))
	}
	return 4*items >= 3*m.Items()
}

func isWide(d model.IntSet) bool { return arith.Add(d.Max(), -d.Min()) >= wide }

// isArithmetic reports whether a constraint can be in a cluster.
func isArithmetic(c *model.Constraint) bool {
	switch r := c.Relation.(type) {
	case *model.Linear:
		return len(r.Terms) <= mostColumns
	case *model.Clause:
		return len(r.Lits) <= mostColumns
	case *model.Conjunction:
		return len(r.Lits) <= mostColumns
	case *model.Element:
		return c.IsPlain() && len(r.Items) <= mostColumns
	case *model.Maximum:
		return c.IsPlain() && len(r.Items) <= mostColumns
	case *model.Product, *model.Quotient, *model.Remainder, *model.Absolute, *model.Power:
		return c.IsPlain()
	}
	return false
}

// clustering grows clusters through the variables that constraints share.
type clustering struct {
	*model.Model
	taken []bool // by variable
	found []*cluster
}

// findClusters takes whole components of the arithmetic constraints where those are small, and
// else the components that wide variables alone hold together.
func findClusters(m *model.Model) []*cluster {
	c := &clustering{Model: m, taken: make([]bool, len(m.Variables))}
	wides := make([]bool, len(m.Variables))
	count := 0
	for v, variable := range m.Variables {
		wides[v] = len(variable.Domain) > 0 && isWide(variable.Domain)
		count += int(arith.Bit(wides[v]))
	}
	if len(m.Constraints) <= mostConstraints*mostConstraints {
		c.gather(func(model.Var) bool { return true })
	}
	if count > 1 {
		c.gather(func(v model.Var) bool { return wides[v] && !c.taken[v] })
	}
	return c.found
}

// gather adds the small components that the linking variables make.
func (c *clustering) gather(links func(model.Var) bool) {
	groups := newUnion(len(c.Variables))
	sizes := make([]int32, len(c.Variables))
	var vars []model.Var
	firstLinks := make([]model.Var, len(c.Constraints))
	for i := range c.Constraints {
		if !isArithmetic(&c.Constraints[i]) {
			continue
		}
		vars = c.Constraints[i].AppendVars(vars[:0])
		for _, v := range vars {
			if !links(v) {
				continue
			}
			if firstLinks[i] == model.One {
				firstLinks[i] = v
			}
			groups.join(v, firstLinks[i])
		}
	}
	for _, v := range firstLinks {
		sizes[groups.find(v)]++
	}
	members := map[model.Var][]model.Constraint{}
	var roots []model.Var
	for i, v := range firstLinks {
		root := groups.find(v)
		if v == model.One || sizes[root] > mostConstraints {
			continue
		}
		if members[root] == nil {
			roots = append(roots, root)
		}
		members[root] = append(members[root], c.Constraints[i])
	}
	for _, root := range roots {
		if mayBeSlow(c.Model, members[root]) {
			c.add(members[root])
		}
	}
}

func (c *clustering) add(constraints []model.Constraint) {
	r := &renaming{vars: []model.Var{model.One}}
	for i := range constraints {
		constraint := &constraints[i]
		constraint.Relation = constraint.Relation.Map(r)
		constraint.Enforcer = r.lit(constraint.Enforcer)
		if len(r.vars) > mostColumns {
			return
		}
	}
	found := &cluster{constraints: constraints, vars: r.vars}
	for _, v := range r.vars {
		found.domains = append(found.domains, c.Domain(v))
		c.taken[v] = true
	}
	c.found = append(c.found, found)
}

// renaming is the model.Mapper that numbers variables as it meets them.
type renaming struct{ vars []model.Var }

func (r *renaming) own(v model.Var) model.Var {
	if !slices.Contains(r.vars, v) {
		r.vars = append(r.vars, v)
	}
	return model.Var(slices.Index(r.vars, v))
}

func (r *renaming) lit(l model.Lit) model.Lit { return r.Int(l.Int()).Lit() }

func (r *renaming) Int(x model.Int) model.Int {
	x.Var = r.own(x.Var)
	return x
}

func (r *renaming) Ints(xs []model.Int) []model.Int {
	xs = slices.Clone(xs)
	for i, x := range xs {
		xs[i] = r.Int(x)
	}
	return xs
}

func (r *renaming) Lits(lits []model.Lit) []model.Lit {
	lits = slices.Clone(lits)
	for i, l := range lits {
		lits[i] = r.lit(l)
	}
	return lits
}

func (r *renaming) Linear(l *model.Linear) *model.Linear {
	terms := slices.Clone(l.Terms)
	for i, t := range terms {
		terms[i].Var = r.own(t.Var)
	}
	return &model.Linear{Terms: terms, Constant: l.Constant, Comparison: l.Comparison}
}

// union is a forest of disjoint sets of variables.
type union []model.Var

func newUnion(n int) union {
	u := make(union, n)
	for v := range u {
		u[v] = model.Var(v)
	}
	return u
}

func (u union) find(v model.Var) model.Var {
	for u[v] != v {
		u[v] = u[u[v]]
		v = u[v]
	}
	return v
}

func (u union) join(v, w model.Var) { u[u.find(v)] = u.find(w) }
