package flatzinc

import (
	"slices"
	"strings"
)

// MiniZinc defines b by b -> c alone where it takes b's truth to do no harm. It also does so under abs, in
// products and in arrays of Booleans, and then accepts what is no solution: 2.10 lets a sum of such b's in
// abs(sum - 1) >= 1 be too small. This file works out the polarities again, and completes those definitions.

// harm is a set of the ways in which a change of a value may break a constraint or worsen the objective.
type harm uint8

const (
	rising harm = 1 << iota
	falling
	both = rising | falling
)

func (h harm) flipped() harm { return h&rising<<1 | h&falling>>1 }

// scaled returns the harm of a value, given that of its product with a number.
func (h harm) scaled(factor float64) harm {
	if factor < 0 {
		return h.flipped()
	}
	return h
}

type polarities struct {
	*Model
	// harms are by variable. An array's are kept too, as many calls may share it.
	harms, arrayHarms []harm
	// definitions has the index of the constraint that defines each variable, plus one.
	definitions []int32
	pending     []int64
}

// withExactDefinitions returns the model with b <-> c for each b -> c that defines an introduced b whose truth may harm.
// That keeps every solution in which b means c. It returns the model itself if there is none. The calls must be well typed.
func (m *Model) withExactDefinitions() *Model {
	if !slices.ContainsFunc(m.Constraints, m.isHalfDefinition) {
		return m
	}
	harms := m.findHarms()
	exact := m
	for i, call := range m.Constraints {
		if !m.isHalfDefinition(call) || harms[call.Defines]&rising == 0 {
			continue
		}
		if exact == m {
			clone := *m
			clone.Constraints = slices.Clone(m.Constraints)
			clone.arrays = slices.Clip(m.arrays)
			exact = &clone
		}
		exact.Constraints[i] = exact.completed(call)
	}
	return exact
}

func (c Constraint) defined() Expr { return Expr{int64(c.Defines), Var} }

func (m *Model) isHalfDefinition(call Constraint) bool {
	switch {
	case call.Defines == NoVariable || !m.Variables[call.Defines].Introduced:
		return false
	case call.Name == "bool_clause":
		return slices.Contains(m.Array(call.Args[1]), call.defined())
	}
	return strings.HasSuffix(call.Name, "_imp") && call.Args[len(call.Args)-1] == call.defined()
}

func isConnective(name string) bool {
	return name == "array_bool_or" || name == "array_bool_and" || name == "bool_or" || name == "bool_and"
}

func (m *Model) completed(call Constraint) Constraint {
	if call.Name == "bool_clause" {
		b := call.defined()
		others := slices.DeleteFunc(slices.Clone(m.Array(call.Args[1])), func(e Expr) bool { return e == b })
		call.Args = []Expr{call.Args[0], m.NewArray(others), b}
	}
	call.Name = strings.TrimSuffix(call.Name, "_imp")
	if !isConnective(call.Name) {
		call.Name += "_reif"
	}
	return call
}

// findHarms starts from the constraints that define nothing, and follows the definitions to their arguments.
func (m *Model) findHarms() []harm {
	p := polarities{Model: m, harms: make([]harm, len(m.Variables)), definitions: make([]int32, len(m.Variables))}
	p.arrayHarms = make([]harm, len(m.arrays))
	for i, call := range m.Constraints {
		if call.Defines != NoVariable && p.definitions[call.Defines] == 0 && p.follow(call, 0) {
			p.definitions[call.Defines] = int32(i + 1)
		} else {
			p.require(call)
		}
	}
	p.noteOutputs()
	for len(p.pending) > 0 {
		v := p.pending[len(p.pending)-1]
		p.pending = p.pending[:len(p.pending)-1]
		if at := p.definitions[v]; at > 0 {
			p.follow(m.Constraints[at-1], p.harms[v])
		}
	}
	return p.harms
}

// noteOutputs wants all that is printed to be exact, but lets the objective be understated.
func (p *polarities) noteOutputs() {
	objective := p.Solve.Objective
	for _, output := range p.Outputs {
		if output.Value != objective {
			p.note(output.Value, both)
		}
	}
	switch p.Solve.Goal {
	case Minimize:
		p.note(objective, rising)
	case Maximize:
		p.note(objective, falling)
	default:
	}
}

// note takes a variable, or an array of them.
func (p *polarities) note(e Expr, h harm) {
	switch {
	case e.Kind == Array && h&^p.arrayHarms[e.Value] != 0:
		p.arrayHarms[e.Value] |= h
		for _, item := range p.Array(e) {
			p.note(item, h)
		}
	case e.Kind == Var && h&^p.harms[e.Value] != 0:
		p.harms[e.Value] |= h
		p.pending = append(p.pending, e.Value)
	}
}

func (p *polarities) noteAll(args []Expr, h harm) {
	for _, arg := range args {
		p.note(arg, h)
	}
}

// split parts a reified or half-reified call into the plain one and its Boolean. That of any other call is true.
func split(call Constraint) (plain Constraint, control Expr) {
	name, reified := strings.CutSuffix(call.Name, "_reif")
	name, half := strings.CutSuffix(name, "_imp")
	if !reified && !half && !isConnective(name) {
		return call, Expr{1, Bool}
	}
	last := len(call.Args) - 1
	return Constraint{Name: name, Args: call.Args[:last]}, call.Args[last]
}

// require notes the harms of a constraint that defines nothing.
func (p *polarities) require(call Constraint) {
	plain, control := split(call)
	switch {
	case call.Name == "array_var_bool_element" && call.Args[2] == Expr{1, Bool}:
		p.note(call.Args[0], both)
		p.note(call.Args[1], falling)
	case strings.HasSuffix(call.Name, "_imp"):
		p.note(control, rising)
		p.noteRelation(plain, falling)
	case control.Kind == Var:
		p.noteAll(call.Args, both)
	case control.Value == 0:
		p.noteRelation(plain, rising)
	default:
		p.noteRelation(plain, falling)
	}
}

// noteRelation passes the harms of a relation's truth to its arguments.
func (p *polarities) noteRelation(call Constraint, h harm) {
	switch args := call.Args; call.Name {
	case "int_le", "int_lt", "bool_le", "bool_lt", "float_le", "float_lt":
		p.note(args[0], h.flipped())
		p.note(args[1], h)
	case "int_lin_le", "bool_lin_le", "float_lin_le", "float_lin_lt":
		p.noteTerms(call, h.flipped(), Expr{})
	case "bool_clause":
		p.note(args[0], h)
		p.note(args[1], h.flipped())
	default:
		if h != 0 && !isConnective(call.Name) {
			h = both
		}
		p.noteAll(args, h)
	}
}

// noteTerms passes the harms of a weighted sum to its variables, but for one.
func (p *polarities) noteTerms(call Constraint, h harm, except Expr) {
	coefs, items := p.Array(call.Args[0]), p.Array(call.Args[1])
	for k := range min(len(coefs), len(items)) {
		if items[k] != except {
			p.note(items[k], h.scaled(coefs[k].number()))
		}
	}
}

// follow passes the harms of the variable that a call defines to the other arguments. It reports false
// unless the call is a definition with polarities.
func (p *polarities) follow(call Constraint, h harm) bool {
	args, result := call.Args, call.defined()
	if plain, control := split(call); control == result {
		p.noteRelation(plain, h)
		return true
	}
	if call.Name == "bool_clause" && p.isHalfDefinition(call) {
		p.note(args[0], h)
		for _, item := range p.Array(args[1]) {
			if item != result {
				p.note(item, h.flipped())
			}
		}
		return true
	}
	if call.Name == "int_lin_eq" || call.Name == "float_lin_eq" {
		return p.followSum(call, h)
	}
	if len(args) < 2 {
		return false
	}
	return p.followFunction(call, h)
}

func (p *polarities) followFunction(call Constraint, h harm) bool {
	args, last := call.Args, len(call.Args)-1
	at, inputs := last, args[:last]
	switch call.Name {
	case "array_int_maximum", "array_int_minimum", "array_float_maximum", "array_float_minimum":
		at, inputs = 0, args[1:]
	case "bool2int", "int2float", "int_plus", "int_max", "int_min", "float_plus", "float_max", "float_min":
	case "bool_not":
		h = h.flipped()
	case "array_var_int_element", "array_var_bool_element", "array_var_float_element":
		p.note(args[0], both)
	case "int_times":
		p.noteFactors(args[0], args[1])
	default:
		return false
	}
	if args[at] != call.defined() {
		return false
	}
	p.noteAll(inputs, h)
	return true
}

// noteFactors leaves a factor to the harms of the product only if the other cannot be negative.
func (p *polarities) noteFactors(x, y Expr) {
	if p.mayBeNegative(y) {
		p.note(x, both)
	}
	if p.mayBeNegative(x) {
		p.note(y, both)
	}
}

func (p *polarities) mayBeNegative(e Expr) bool {
	least, _ := p.bounds(e)
	return least < 0
}

func (p *polarities) followSum(call Constraint, h harm) bool {
	coefs, result := p.Array(call.Args[0]), call.defined()
	at := slices.Index(p.Array(call.Args[1]), result)
	if at < 0 || at >= len(coefs) {
		return false
	}
	h = h.scaled(-coefs[at].number())
	if call.Name == "int_lin_eq" {
		h |= p.harmsOfDomain(call, at)
	}
	p.noteTerms(call, h, result)
	return true
}

// harmsOfDomain returns those of the other terms' sum that come from the bounds of the variable at a position.
func (p *polarities) harmsOfDomain(call Constraint, at int) (h harm) {
	coefs, items := p.Array(call.Args[0]), p.Array(call.Args[1])
	var least, greatest float64
	for k := range min(len(coefs), len(items)) {
		low, high := p.bounds(items[k])
		low, high = coefs[k].number()*low, coefs[k].number()*high
		if (low > high) != (k == at) {
			low, high = high, low
		}
		least += low
		greatest += high
	}
	total := call.Args[2].number()
	if greatest > total {
		h |= rising
	}
	if least < total {
		h |= falling
	}
	return h
}

func (p *polarities) bounds(e Expr) (least, greatest float64) {
	if e.Kind != Var {
		return float64(e.Value), float64(e.Value)
	}
	domain := p.Variables[e.Value].Domain
	if len(domain) == 0 {
		return 0, 0
	}
	return float64(domain.Min()), float64(domain.Max())
}
