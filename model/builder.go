package model

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Builder builds a model, from NewBuilder on. It keeps its first mistake, with the line that made it,
// for Err and for the solver to return. A solver takes the model as it stands, so it can be
// extended and solved again.
type Builder struct {
	model *Model
	names map[string]Var
	hints map[Var]int64
	later []laterObjective
	err   error
}

// NewBuilder returns an empty model, which any assignment satisfies.
func NewBuilder() *Builder {
	return &Builder{model: New(0), names: map[string]Var{}, hints: map[Var]int64{}}
}

// Err returns the first mistake so far.
func (b *Builder) Err() error { return b.err }

// Compile implements Problem.
func (b *Builder) Compile() (*Compiled, error) {
	if b.err != nil {
		return nil, b.err
	}
	m := *b.model
	m.Outputs = []Output{{Items: b.ownVariables(), IsArray: true}}
	if len(b.hints) > 0 {
		m.Search.Steps = append([]Step{b.hintStep()}, m.Search.Steps...)
	}
	compiled := &Compiled{
		Model: &m, Name: "model", Traits: func() []string { return nil }, Inputs: len(m.Variables) - 1,
		builder: b, names: maps.Clone(b.names),
	}
	return withLevels(compiled, b.later), nil
}

func (b *Builder) ownVariables() (own []Int) {
	for v, variable := range b.model.Variables {
		if !variable.Introduced {
			own = append(own, Var(v).Int())
		}
	}
	return own
}

func (b *Builder) hintStep() Step {
	step := Step{IsHint: true}
	for _, v := range slices.Sorted(maps.Keys(b.hints)) {
		step.Vars = append(step.Vars, v.Int())
		step.Hints = append(step.Hints, b.hints[v])
	}
	return step
}

// Int returns a new integer variable from lo to hi. Its name may be empty.
// An end of ±Infinity, or of math.MinInt64, is open.
func (b *Builder) Int(name string, lo, hi int64) Expr {
	lo = max(lo, -Infinity)
	if lo > hi {
		b.fail(fmt.Errorf("%q has the empty range %d..%d", name, lo, hi))
	}
	return exprOf(b, b.declare(name, Span(lo, max(lo, hi))).Int())
}

// IntIn returns a new integer variable over some values, in any order.
func (b *Builder) IntIn(name string, values ...int64) Expr {
	if len(values) == 0 {
		b.fail(fmt.Errorf("%q has no values", name))
		return Expr{}
	}
	return exprOf(b, b.declare(name, SetOf(values...)).Int())
}

// Bool returns a new Boolean variable.
func (b *Builder) Bool(name string) Bool { return Bool{b, b.declare(name, Binary).Lit()} }

// Ints returns n new integer variables, named name[0] and so on.
func (b *Builder) Ints(name string, n int, lo, hi int64) []Expr {
	return declareEach(b, name, n, func(name string) Expr { return b.Int(name, lo, hi) })
}

// Bools returns n new Boolean variables, named name[0] and so on.
func (b *Builder) Bools(name string, n int) []Bool { return declareEach(b, name, n, b.Bool) }

func declareEach[T Expr | Bool](b *Builder, name string, n int, declare func(string) T) []T {
	if n < 0 {
		b.fail(fmt.Errorf("%q has a length of %d", name, n))
	}
	items := make([]T, max(n, 0))
	for i := range items {
		if name == "" {
			items[i] = declare("")
		} else {
			items[i] = declare(fmt.Sprintf("%s[%d]", name, i))
		}
	}
	return items
}

func (b *Builder) declare(name string, domain IntSet) Var {
	v := b.model.AddVariable(Variable{Domain: b.checked(domain)})
	if _, taken := b.names[name]; taken {
		b.fail(fmt.Errorf("the name %q is taken", name))
	} else if name != "" {
		b.names[name] = v
	}
	return v
}

// Minimize sets the objective, in place of all earlier ones.
func (b *Builder) Minimize(e Expr) { b.optimize(Minimize, e) }

// Maximize sets the objective, in place of all earlier ones.
func (b *Builder) Maximize(e Expr) { b.optimize(Maximize, e) }

func (b *Builder) optimize(goal Goal, e Expr) {
	terms, constant := b.sum(e)
	b.later = nil
	b.model.Goal = goal
	b.model.Objective = Objective{terms, constant}
}

// Branch asks the search to decide these variables next, as MiniZinc's int_search does.
func (b *Builder) Branch(vars []Expr, variable VariableChoice, value ValueChoice) {
	if variable > Impact {
		b.fail(fmt.Errorf("the variable choice %d is unknown", variable))
	}
	if value > TreeSearchValue {
		b.fail(fmt.Errorf("the value choice %d is unknown", value))
	}
	b.model.Search.Steps = append(b.model.Search.Steps, Step{Vars: b.operands(vars), Variable: variable, Value: value})
}

// Hint has the search try a value for a variable until its first solution. A wrong hint only costs time.
func (b *Builder) Hint(variable Expr, value int64) {
	terms, excess := b.sum(variable.Minus(Const(value)))
	if len(terms) != 1 || terms[0].Coef != 1 && terms[0].Coef != -1 {
		b.fail(errors.New("only a variable can have a hint"))
		return
	}
	b.hints[terms[0].Var] = -terms[0].Coef * excess
}

// StartFrom hints each variable at its value in an earlier solution of this model.
func (b *Builder) StartFrom(a Answer) {
	if a.problem == nil {
		b.fail(errNoSolution)
		return
	}
	if a.problem.builder != b {
		b.fail(errors.New("the answer is not one of this model"))
		return
	}
	for v, value := range a.values {
		if !b.model.Variables[v].Introduced {
			b.hints[Var(v)] = value
		}
	}
}

// fail keeps a mistake if it is the first, under the call from outside that led to it.
func (b *Builder) fail(cause error) {
	if b.err == nil {
		b.err = fmt.Errorf("%s: %w", outermostCall(), cause)
	}
}

// outermostCall names the place and the method of the call into this package. It looks through the
// whole stack, since the closure of an inlined Condition bears the name of the caller's package.
func outermostCall() (call string) {
	const ownPrefix = "github.com/seapearl/seapearl-go/model."
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(1, callers)])
	callee, more := frames.Next()
	for more {
		var caller runtime.Frame
		caller, more = frames.Next()
		if strings.HasPrefix(callee.Function, ownPrefix) {
			method := callee.Function[strings.LastIndex(callee.Function, ".")+1:]
			call = fmt.Sprintf("%s:%d: %s", filepath.Base(caller.File), caller.Line, method)
		}
		callee = caller
	}
	return call
}
