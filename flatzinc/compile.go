package flatzinc

import (
	"github.com/seapearl/seapearl-go/internal/slab"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/floats"
)

// sharedLength is the shortest array that is compiled only once, however many calls use it.
const sharedLength = 16

// compiler turns calls into typed constraints. Variable i of the input becomes variable i + 1.
type compiler struct {
	input    *Model
	output   *model.Model
	warnings []string
	goals    []objective
	floats   *floats.System
	columnOf []int32 // by float variable
	setCompiler

	// These are of the call at hand.
	args       []Expr
	constraint model.Constraint
	fault      error

	sharedInts      map[int64][]model.Int
	sharedConstants map[int64][]int64
	sums            slab.Slab[model.Linear]
	terms           slab.Slab[model.Term]
	clauses         slab.Slab[model.Clause]
	literals        slab.Slab[model.Lit]
}

// Compile implements model.Problem. A fault is an *Error.
func (m *Model) Compile() (*model.Compiled, error) { return m.CompileWithin(model.DefaultTolerance) }

// CompileWithin implements model.Tolerant.
func (m *Model) CompileWithin(tolerance float64) (*model.Compiled, error) {
	compiled, _, err := m.compile(tolerance, false)
	return compiled, err
}

// compile may leave out solutions that differ from another in their sets alone, unless keepAll is set.
func (m *Model) compile(tolerance float64, keepAll bool) (*model.Compiled, *Checker, error) {
	if cause := m.flaw(); cause != "" {
		return nil, nil, &Error{m.File, 0, cause}
	}
	checker, err := resolve(m)
	if err != nil {
		return nil, nil, err
	}
	if weak := m.weakened(); weak != m {
		return weak.compile(tolerance, keepAll)
	}
	c := &compiler{input: m, output: model.New(len(m.Variables)), sharedInts: map[int64][]model.Int{}, sharedConstants: map[int64][]int64{}}
	for _, v := range m.Variables {
		c.output.AddVariable(model.Variable{Domain: v.Domain, Introduced: v.Introduced})
	}
	c.declareFloats()
	c.declareSets()
	if err := c.compileConstraints(checker.definitions); err != nil {
		return nil, nil, err
	}
	if err := c.sets.Lower(keepAll); err != nil {
		return nil, nil, &Error{m.File, 0, err.Error()}
	}
	c.compileOutputs()
	c.compileSearch()
	c.compileObjective()
	finished := c.finishFloats(tolerance)
	checker.Tolerance = tolerance
	compiled := &model.Compiled{
		Model: c.output, Name: m.File, Traits: m.Traits, Warnings: c.warnings, Floats: finished, Inputs: len(m.Variables), Decode: c.decoder(),
	}
	compiled.Next = m.nextLevel(c.goals, tolerance)
	compiled.Check = func(values model.Assignment) error { return checker.Check(compiled.InputValues(values)) }
	if c.showsCoarseSet {
		compiled.Whole = func() (*model.Compiled, error) {
			whole, _, err := m.compile(tolerance, true)
			return whole, err
		}
	}
	return compiled, checker, nil
}

func (c *compiler) compileConstraints(definitions []int32) error {
	predicates := predicates()
	c.output.Constraints = make([]model.Constraint, 0, len(definitions))
	for i, p := range definitions {
		call := &c.input.Constraints[i]
		c.args = call.Args
		c.constraint = model.Constraint{Defines: model.Var(call.Defines + 1), Source: int32(i + 1), Strength: call.Strength}
		relation := predicates[p].typed(c)
		if c.fault == nil {
			c.fault = model.Validate(relation)
		}
		if c.fault != nil {
			return &Error{c.input.File, int(call.Line), call.Name + ": " + c.fault.Error()}
		}
		if relation == nil {
			continue
		}
		c.constraint.Relation = relation
		if settled, needed := c.constraint.Settled(); needed {
			c.output.Constraints = append(c.output.Constraints, settled)
		}
	}
	return nil
}

func (c *compiler) compileOutputs() {
	for _, output := range c.input.Outputs {
		items, isArray := []Expr{output.Value}, output.Value.Kind == Array
		if isArray {
			items = c.input.Array(output.Value)
		}
		shown := make([]model.Int, 0, len(items))
		for _, e := range items {
			switch {
			case e.Kind != Var:
			case c.input.isFloat(e):
				c.floats.Show(c.column(e))
			case c.input.isSet(e):
				shown = append(shown, c.setOf(e).Operands()...)
				isArray = true
				c.showsCoarseSet = c.showsCoarseSet || c.setOf(e).IsCoarse()
			default:
				shown = append(shown, operand(e))
			}
		}
		c.output.Outputs = append(c.output.Outputs, model.Output{Items: shown, IsArray: isArray})
	}
}

func operand(e Expr) model.Int {
	if e.Kind == Var {
		return model.Var(e.Value + 1).Int()
	}
	return model.Constant(e.Value)
}

func (c *compiler) newSum(comparison model.Comparison, constant int64, terms int) *model.Linear {
	return c.sums.New(model.Linear{Terms: c.terms.Make(terms), Constant: constant, Comparison: comparison})
}

// addTerm gives a constant that is too large to fold a variable of its own.
func (c *compiler) addTerm(sum *model.Linear, coef int64, e Expr) {
	if !sum.Add(coef, operand(e)) {
		fixed := c.output.AddVariable(model.Variable{Domain: model.Span(e.Value, e.Value), Introduced: true})
		sum.Add(coef, fixed.Int())
	}
}

// These read argument i of the call at hand.

func (c *compiler) int(i int) model.Int  { return operand(c.args[i]) }
func (c *compiler) lit(i int) model.Lit  { return c.int(i).Lit() }
func (c *compiler) constant(i int) int64 { return c.args[i].Value }
func (c *compiler) flag(i int) bool      { return c.args[i].Value != 0 }
func (c *compiler) set(i int) IntSet     { return c.input.Set(c.args[i]) }
func (c *compiler) array(i int) []Expr   { return c.input.Array(c.args[i]) }

func (c *compiler) ints(i int) []model.Int { return convert(c.input, c.args[i], c.sharedInts, operand) }

func (c *compiler) constants(i int) []int64 {
	return convert(c.input, c.args[i], c.sharedConstants, func(e Expr) int64 { return e.Value })
}

func (c *compiler) lits(i int) []model.Lit {
	lits := c.literals.Make(len(c.array(i)))
	for _, e := range c.array(i) {
		lits = append(lits, operand(e).Lit())
	}
	return lits
}

func convert[T model.Int | int64](m *Model, array Expr, shared map[int64][]T, item func(Expr) T) []T {
	items := m.Array(array)
	long := len(items) >= sharedLength
	if long && shared[array.Value] != nil {
		return shared[array.Value]
	}
	converted := make([]T, len(items))
	for i, e := range items {
		converted[i] = item(e)
	}
	if long {
		shared[array.Value] = converted
	}
	return converted
}
