package flatzinc

import (
	"math"
	"slices"
	"strings"
)

// This file finds the ways in which each variable can do harm. It starts from the constraints that define nothing, and
// follows the definitions to their inputs. Only total functions are followed, and none that lies on a cycle. So if
// variables change only in harmless ways, and those that they define are computed again, a solution stays one.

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

// usage is what is known of a variable, or of an array that many calls may share.
type usage struct {
	// uses counts them all, and waiting those whose harm is not yet noted.
	uses, waiting int32
	// definition is the index of the call that defines a variable, plus one.
	definition int32
	harm       harm
}

type polarities struct {
	*Model
	vars, lists []usage
	// counting is set in the first of two walks, which note the same uses.
	counting bool
	// order has the defined variables whose harms are all known, each before the inputs of its definition.
	order []int32
}

// findPolarities needs calls that are well typed.
func (m *Model) findPolarities() *polarities {
	p := &polarities{Model: m, vars: make([]usage, len(m.Variables)), lists: make([]usage, len(m.arrays)), counting: true}
	for i, call := range m.Constraints {
		if v := m.resultOf(call); v != NoVariable && p.vars[v].definition == 0 {
			p.vars[v].definition = int32(i + 1)
			p.follow(call, v)
		}
	}
	p.noteRequirements()
	p.counting = false
	for v, u := range p.vars {
		if u.definition > 0 && u.uses == 0 {
			p.order = append(p.order, int32(v))
		}
	}
	p.noteRequirements()
	for i := 0; i < len(p.order); i++ {
		p.follow(p.definitionOf(p.order[i]), p.order[i])
	}
	return p
}

func (p *polarities) definitionOf(v int32) Constraint { return p.Constraints[p.vars[v].definition-1] }

// resultOf returns the variable that a call defines, if that is introduced and the definition can be followed.
func (m *Model) resultOf(call Constraint) int32 {
	result := variable(call.Defines)
	switch _, control := split(call); {
	case isTruth(call):
		result = call.Args[len(call.Args)-1]
	case call.Defines == NoVariable:
		return NoVariable
	case isEquation(call):
		if m.termOf(call, result) < 0 {
			return NoVariable
		}
	case control != result:
		if _, own := splitFunction(call); own != result {
			return NoVariable
		}
	}
	if result.Kind != Var || !m.Variables[result.Value].Introduced {
		return NoVariable
	}
	return int32(result.Value)
}

func variable(v int32) Expr { return Expr{int64(v), Var} }

// noteRequirements wants all that is printed or annotated to be exact, but lets the objective be understated.
func (p *polarities) noteRequirements() {
	for i, call := range p.Constraints {
		if v := p.resultOf(call); v == NoVariable || p.vars[v].definition != int32(i+1) {
			p.require(call)
		}
	}
	for _, output := range p.Outputs {
		p.note(output.Value, both)
	}
	p.noteAll(p.Solve.Annotations, both)
	switch p.Solve.Goal {
	case Minimize:
		p.note(p.Solve.Objective, rising)
	case Maximize:
		p.note(p.Solve.Objective, falling)
	default:
	}
}

// note takes one use of an expression.
func (p *polarities) note(e Expr, h harm) {
	switch e.Kind {
	case Var:
		if u := &p.vars[e.Value]; p.use(u, h) && !p.counting && u.definition > 0 {
			p.order = append(p.order, int32(e.Value))
		}
	case Array:
		if u := &p.lists[e.Value]; p.use(u, h) {
			p.noteAll(p.Array(e), u.harm)
		}
	case Annotation:
		p.noteAll(p.Call(e).Args, h)
	default:
	}
}

// use reports whether a use is the first to be counted, or the last to be noted.
func (p *polarities) use(u *usage, h harm) bool {
	if p.counting {
		u.uses++
		u.waiting++
		return u.uses == 1
	}
	u.harm |= h
	u.waiting--
	return u.waiting == 0
}

func (p *polarities) noteAll(args []Expr, h harm) {
	for _, arg := range args {
		p.note(arg, h)
	}
}

func isConnective(name string) bool {
	return name == "array_bool_or" || name == "array_bool_and" || name == "bool_or" || name == "bool_and"
}

func isEquation(call Constraint) bool {
	return call.Name == "int_lin_eq" || call.Name == "float_lin_eq"
}

// split parts a reified call into the plain one and its Boolean. That of any other call is true.
func split(call Constraint) (plain Constraint, control Expr) {
	name, reified := strings.CutSuffix(call.Name, "_reif")
	if !reified && !isConnective(name) {
		return call, Expr{1, Bool}
	}
	last := len(call.Args) - 1
	return Constraint{Name: name, Args: call.Args[:last]}, call.Args[last]
}

// splitFunction parts the arguments of a monotone function, or of a product or an element. Other calls have no result.
func splitFunction(call Constraint) (inputs []Expr, result Expr) {
	switch last := len(call.Args) - 1; call.Name {
	case "array_int_maximum", "array_int_minimum":
		return call.Args[1:], call.Args[0]
	case "bool2int", "int2float", "bool_not", "int_max", "int_min", "int_times", "array_var_int_element", "array_var_bool_element":
		return call.Args[:last], call.Args[last]
	}
	return nil, Expr{}
}

// termOf returns the position of a variable in an equation that can always be solved for it, and else -1.
func (m *Model) termOf(call Constraint, v Expr) int {
	coefs, items := m.Array(call.Args[0]), m.Array(call.Args[1])
	at := slices.Index(items, v)
	if at < 0 || len(coefs) != len(items) || math.Abs(coefs[at].number()) != 1 {
		return -1
	}
	return at
}

// require notes the harms of a constraint that defines nothing.
func (p *polarities) require(call Constraint) {
	plain, control := split(call)
	switch {
	case call.Name == "array_var_bool_element" && call.Args[2] == Expr{1, Bool}:
		p.note(call.Args[0], both)
		p.note(call.Args[1], falling)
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
		p.noteTerms(call, h.flipped(), -1)
	case "bool_clause":
		p.noteAll(p.Array(args[0]), h)
		p.noteAll(p.Array(args[1]), h.flipped())
	case "array_bool_or", "array_bool_and":
		p.noteAll(p.Array(args[0]), h)
	case "bool_or", "bool_and":
		p.noteAll(args, h)
	default:
		p.noteAll(args, both)
	}
}

// noteTerms passes the harms of a weighted sum to its variables, but for that at one position.
func (p *polarities) noteTerms(call Constraint, h harm, except int) {
	coefs, items := p.Array(call.Args[0]), p.Array(call.Args[1])
	for k := range min(len(coefs), len(items)) {
		if k != except {
			p.note(items[k], h.scaled(coefs[k].number()))
		}
	}
}

// follow passes the harms of a variable to the inputs of its definition.
func (p *polarities) follow(call Constraint, v int32) {
	h := p.vars[v].harm
	if !p.counting {
		h |= p.harmsOfDomain(call, variable(v))
		p.vars[v].harm = h
	}
	plain, control := split(call)
	inputs, _ := splitFunction(call)
	switch {
	case isTruth(call):
		p.noteAll(call.Args[:len(call.Args)-1], both)
	case control.Kind == Var:
		p.noteRelation(plain, h)
	case isEquation(call):
		at := p.termOf(call, variable(v))
		p.noteTerms(call, h.scaled(-p.Array(call.Args[0])[at].number()), at)
	case call.Name == "bool_not":
		p.note(inputs[0], h.flipped())
	case call.Name == "int_times":
		p.noteFactor(inputs[0], inputs[1], h)
		p.noteFactor(inputs[1], inputs[0], h)
	case strings.HasSuffix(call.Name, "_element"):
		p.note(inputs[0], both)
		p.note(inputs[1], h)
	default:
		p.noteAll(inputs, h)
	}
}

// noteFactor leaves a factor to the harms of the product only if the other cannot be negative.
func (p *polarities) noteFactor(x, other Expr, h harm) {
	if p.rangeOf(other).least < 0 {
		h = both
	}
	p.note(x, h)
}
