package flatzinc

import (
	"fmt"
	"slices"
)

var paramNames = [...]string{
	ParInt:    "an integer constant",
	ParBool:   "a Boolean constant",
	ParSet:    "a constant set",
	VarInt:    "an integer",
	VarBool:   "a Boolean",
	VarSet:    "a set",
	VarSets:   "an array of sets",
	ParFloat:  "a float constant",
	VarFloat:  "a float",
	ParFloats: "an array of float constants",
	VarFloats: "an array of floats",
	ParInts:   "an array of integer constants",
	ParBools:  "an array of Boolean constants",
	ParSets:   "an array of constant sets",
	VarInts:   "an array of integers",
	VarBools:  "an array of Booleans",
}

// paramSet has a bit for each Param.
type paramSet uint16

// typeChecker holds arguments against the types of parameters.
type typeChecker struct {
	model *Model
	// verified has the types that each array is known to fit, so that a shared one is walked once.
	verified []paramSet
	// kinds, by variable, is a copy that fits the cache, as Model.Variables does not.
	kinds []Kind
}

func newTypeChecker(m *Model) *typeChecker {
	kinds := make([]Kind, len(m.Variables))
	for i := range m.Variables {
		kinds[i] = m.Variables[i].kind()
	}
	return &typeChecker{m, make([]paramSet, len(m.arrays)), kinds}
}

// misfit says why args do not suit p, or returns "" if they do.
func (t *typeChecker) misfit(p *Predicate, args []Expr) string {
	for i, param := range p.Params {
		if !t.fits(args[i], param) {
			return fmt.Sprintf("argument %d of %s must be %s, not %s", i+1, p.Name, paramNames[param], t.culprit(args[i], param))
		}
	}
	return ""
}

func (t *typeChecker) allFit(p *Predicate, args []Expr) bool {
	return slices.EqualFunc(args, p.Params, t.fits)
}

func (t *typeChecker) fits(e Expr, param Param) bool {
	if t.model.isForeign(e) {
		return false
	}
	switch param {
	case ParInt:
		return e.Kind == Int
	case ParBool:
		return e.Kind == Bool
	case ParSet:
		return e.Kind == Set
	case VarInt:
		return e.Kind == Int || e.Kind == Var && t.kinds[e.Value] == Int
	case VarBool:
		return e.Kind == Bool || e.Kind == Var && t.kinds[e.Value] == Bool
	case VarSet:
		return e.Kind == Set || e.Kind == Var && t.kinds[e.Value] == Set
	case ParFloat:
		return e.Kind == Float || e.Kind == Int
	case VarFloat:
		return e.Kind == Int || t.model.isFloat(e)
	default:
		if e.Kind != Array {
			return false
		}
		if t.verified[e.Value]&(1<<param) == 0 && t.firstMisfit(e, param) >= 0 {
			return false
		}
		t.verified[e.Value] |= 1 << param
		return true
	}
}

// firstMisfit returns the index of the first element of the wrong type, or -1.
func (t *typeChecker) firstMisfit(array Expr, param Param) int {
	// The array types are listed in the order of their element types.
	element := param - ParInts
	for i, item := range t.model.Array(array) {
		if !t.fits(item, element) {
			return i
		}
	}
	return -1
}

func (t *typeChecker) culprit(e Expr, param Param) string {
	if e.Kind == Array && param >= ParInts && !t.model.isForeign(e) {
		return "an array with " + t.model.describe(t.model.Array(e)[t.firstMisfit(e, param)])
	}
	return t.model.describe(e)
}

func (m *Model) isForeign(e Expr) bool {
	at := uint64(e.Value)
	return e.Kind == Var && at >= uint64(len(m.Variables)) ||
		e.Kind == Array && at >= uint64(len(m.arrays)) ||
		e.Kind == Set && at >= uint64(len(m.sets)) ||
		e.Kind == Annotation && at >= uint64(len(m.calls))
}

func (m *Model) isBool(e Expr) bool {
	return e.Kind == Bool || e.Kind == Var && m.Variables[e.Value].Bool
}

func (m *Model) isFloat(e Expr) bool {
	return e.Kind == Float || e.Kind == Var && m.Variables[e.Value].Float
}

func (m *Model) describe(e Expr) string {
	switch {
	case m.isForeign(e):
		return "a value of another model"
	case e.Kind != Var:
		return kindNames[e.Kind]
	case m.isFloat(e):
		return "the float variable " + quote(m.Variables[e.Value].Name)
	case m.isSet(e):
		return "the set variable " + quote(m.Variables[e.Value].Name)
	case m.isBool(e):
		return "the Boolean variable " + quote(m.Variables[e.Value].Name)
	}
	return "the integer variable " + quote(m.Variables[e.Value].Name)
}
