package costs

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

const (
	// These bound the values of a node, the tuples of a factor that is tabulated, and those of all factors.
	maxValues = 1 << 10
	maxTuples = 1 << 17
	maxCells  = 1 << 24
	// maxArity is the most nodes of a table, and maxOperands the most variables of any other constraint.
	maxArity    = 8
	maxOperands = 16
	// maxDepth is how many definitions a function may be nested in.
	maxDepth = 5
	// maxCost bounds the magnitude of the cost and its terms, which leaves room for fractions and sums.
	maxCost = 1 << 36
	// stepTicks is what it takes to evaluate one definition.
	stepTicks = 2
	// leastFunctions is the fewest costs of several variables that make a network.
	leastFunctions = 3
)

// Outline says which variables each term of the cost is a function of. It takes time in the
// number of constraints, where the network takes it in the number of tuples.
type Outline struct {
	model *structure.Structure
	// definitions has, by variable, a constraint from which its value follows, or structure.None.
	definitions []int32
	scopes      map[model.Var]scope
	// weights has the coefficients in the cost, and terms their variables in order.
	weights map[model.Var]int64
	terms   []model.Var
	// columns counts the tables that a variable is in.
	columns map[model.Var]int
	tables  []*model.Table
	// items is the size of the functions of several variables.
	items int64
}

// scope is the ascending variables that another follows from, through so many definitions.
type scope struct {
	vars  []model.Var
	depth int
}

// Find returns the outline of a model's cost, or nil if it has too few functions of several variables.
func Find(m *structure.Structure) *Outline {
	sum := m.CostSum()
	if len(sum.Terms) < leastFunctions {
		return nil
	}
	o := &Outline{model: m, scopes: map[model.Var]scope{}, weights: map[model.Var]int64{}, columns: map[model.Var]int{}}
	magnitude := arith.Abs(sum.Constant)
	for _, t := range sum.Terms {
		if _, again := o.weights[t.Var]; !again {
			o.terms = append(o.terms, t.Var)
		}
		o.weights[t.Var] += t.Coef
	}
	o.readConstraints()
	for _, t := range sum.Terms {
		magnitude = arith.Add(magnitude, arith.Mul(arith.Abs(t.Coef), o.magnitudeOf(t.Var)))
	}
	if magnitude > maxCost || o.countFunctions() < leastFunctions {
		return nil
	}
	return o
}

func (o *Outline) magnitudeOf(v model.Var) int64 {
	d := o.model.Domain(v)
	if len(d) == 0 {
		return 1
	}
	return max(-d.Min(), d.Max(), 1)
}

func (o *Outline) readConstraints() {
	o.definitions = slices.Repeat([]int32{structure.None}, len(o.model.Variables))
	for i := range o.model.Constraints {
		c := &o.model.Constraints[i]
		if v := resultOf(c); v != model.One && (o.definitions[v] == structure.None || v == c.Defines) {
			o.definitions[v] = int32(i)
		}
		if t, is := c.Relation.(*model.Table); is && c.IsPlain() {
			o.tables = append(o.tables, t)
			for _, x := range t.Items {
				o.columns[x.Var]++
			}
		}
	}
}

// resultOf returns the variable that a constraint can work out from its others, or model.One.
func resultOf(c *model.Constraint) model.Var {
	f, isFunction := c.Relation.(model.Function)
	switch l := c.PlainSum(); {
	case c.Reified:
		return c.Enforcer.Var()
	case isFunction && c.IsPlain() && !f.Output().IsConstant():
		return f.Output().Var
	case l != nil && l.Comparison == model.Equal:
		return c.Defines
	}
	return model.One
}

// operandsOf returns the variables of a constraint, or false if it is too long to evaluate for each tuple.
func operandsOf(c *model.Constraint) ([]model.Var, bool) {
	switch r := c.Relation.(type) {
	case *model.Lookup, *model.Matrix:
	case model.Function, *model.Linear, *model.Clause, *model.Member:
		if model.Size(r) > maxOperands {
			return nil, false
		}
	default:
		return nil, false
	}
	return c.AppendVars(nil), true
}

// inputsOf returns the variables that v follows from at once, or nil.
func (o *Outline) inputsOf(v model.Var) []model.Var {
	if o.definitions[v] == structure.None {
		return nil
	}
	c := &o.model.Constraints[o.definitions[v]]
	if l := c.PlainSum(); l != nil && !o.isSolvable(l) {
		return nil
	}
	vars, _ := operandsOf(c)
	inputs := slices.DeleteFunc(vars, func(u model.Var) bool { return u == v })
	if len(inputs) != len(vars)-1 {
		return nil
	}
	return inputs
}

// isSolvable reports whether an equation can be solved for any of its terms without overflow.
func (o *Outline) isSolvable(equation *model.Linear) bool {
	magnitude := arith.Abs(equation.Constant)
	for _, t := range equation.Terms {
		if t.Coef == 0 {
			return false
		}
		magnitude = arith.Add(magnitude, arith.Mul(arith.Abs(t.Coef), o.magnitudeOf(t.Var)))
	}
	return magnitude < forbidden
}

// scopeOf looks as far back through the definitions as one or two small variables decide v. Failing
// that, it is v itself.
func (o *Outline) scopeOf(v model.Var, nesting int) scope {
	if known, is := o.scopes[v]; is {
		return known
	}
	own := scope{vars: []model.Var{v}}
	if nesting > maxDepth {
		return own
	}
	o.scopes[v] = own // which ends a cycle of definitions
	inputs := o.inputsOf(v)
	var far scope
	for _, u := range inputs {
		inner := o.scopeOf(u, nesting+1)
		far.vars = append(far.vars, inner.vars...)
		far.depth = max(far.depth, inner.depth+1)
	}
	for _, s := range [...]scope{far, {inputs, 1}} {
		s.vars = ascending(s.vars)
		if len(s.vars) > 0 && len(s.vars) <= 2 && s.depth <= maxDepth && !slices.Contains(s.vars, v) && o.isSmall(s.vars) {
			own = s
			break
		}
	}
	o.scopes[v] = own
	return own
}

func ascending(vars []model.Var) []model.Var {
	slices.Sort(vars)
	return slices.Compact(vars)
}

func (o *Outline) canBeNode(v model.Var) bool { return o.model.Domain(v).Size() <= maxValues }

func (o *Outline) countTuples(vars []model.Var) int64 {
	tuples := int64(1)
	for _, v := range vars {
		tuples = arith.Mul(tuples, o.model.Domain(v).Size())
	}
	return tuples
}

func (o *Outline) isSmall(vars []model.Var) bool {
	return o.countTuples(vars) <= maxTuples && !slices.ContainsFunc(vars, func(v model.Var) bool { return !o.canBeNode(v) })
}

// isCostColumn reports whether a variable is a term of the cost, of which only one table tells.
func (o *Outline) isCostColumn(v model.Var) bool {
	return o.weights[v] != 0 && o.columns[v] == 1 && o.scopeOf(v, 0).depth == 0
}

// Effort estimates the ticks that it takes to tabulate the terms.
func (o *Outline) Effort() (ticks int64) {
	for _, v := range o.terms {
		if s := o.scopeOf(v, 0); s.depth > 0 {
			ticks += o.countTuples(s.vars) * int64(1+stepTicks*s.depth)
		}
	}
	return ticks
}

// IsMostOfModel reports whether the functions of several variables hold most of the items in the constraints.
func (o *Outline) IsMostOfModel() bool { return 2*o.items > o.model.Items() }

func (o *Outline) countFunctions() (count int) {
	for _, v := range o.terms {
		if len(o.scopeOf(v, 0).vars) > 1 {
			count++
			o.items += int64(model.Size(o.model.Constraints[o.definitions[v]].Relation))
		}
	}
	for _, t := range o.tables {
		if len(t.Items) > 2 && slices.ContainsFunc(t.Items, func(x model.Int) bool { return o.isCostColumn(x.Var) }) {
			count++
			o.items += int64(model.Size(t))
		}
	}
	return count
}
