package symmetry

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// mostValues is the largest domain whose values may be interchangeable.
const mostValues = 1 << 10

// classes joins the variables whose values are compared with each other. The values of a class are mere
// names unless it is rigid: some constraint orders them, or computes with them.
type classes struct {
	parents []model.Var
	rigid   []bool // by root
}

func newClasses(m *model.Model) classes {
	c := classes{make([]model.Var, len(m.Variables)), make([]bool, len(m.Variables))}
	for v, variable := range m.Variables {
		c.parents[v] = model.Var(v)
		// The two values of a Boolean are exchanged as its literals.
		c.rigid[v] = variable.Domain.IsBinary() || variable.Domain.Size() > mostValues
	}
	c.rigid[model.One] = true
	return c
}

func (c *classes) root(v model.Var) model.Var {
	for c.parents[v] != v {
		c.parents[v] = c.parents[c.parents[v]]
		v = c.parents[v]
	}
	return v
}

func (c *classes) isRigid(v model.Var) bool { return c.rigid[c.root(v)] }

func (c *classes) stiffen(v model.Var) { c.rigid[c.root(v)] = true }

// join makes one class of some operands, and returns one that is no constant if it can.
func (c *classes) join(xs ...model.Int) model.Int {
	at := slices.IndexFunc(xs, func(x model.Int) bool { return !x.IsConstant() })
	if at < 0 {
		return model.Constant(0)
	}
	first := xs[at]
	for _, x := range xs[at:] {
		if x.IsConstant() {
			continue
		}
		root, other := c.root(first.Var), c.root(x.Var)
		c.parents[other] = root
		c.rigid[root] = c.rigid[root] || c.rigid[other] || x.Scale != 1 || x.Offset != first.Offset
	}
	return first
}
