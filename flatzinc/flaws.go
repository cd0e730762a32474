package flatzinc

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// flaw names a mistake that only a model built by hand can have, or returns "" if there is none.
// The arguments of constraints are left to the type checker.
func (m *Model) flaw() string {
	for i := range m.Variables {
		switch v := &m.Variables[i]; {
		case !isOrdered(v.Domain):
			return "the domain of " + quote(v.Name) + " needs ascending ranges with gaps between them, as NewVariable makes"
		case v.Bool && (len(v.Domain) == 0 || !model.Binary.Covers(v.Domain)):
			return "the Boolean " + quote(v.Name) + " needs a domain within 0..1"
		}
	}
	if slices.ContainsFunc(m.sets, func(set IntSet) bool { return !isOrdered(set) }) {
		return "a set needs ascending ranges with gaps between them"
	}
	for i := range m.Constraints {
		if c := &m.Constraints[i]; c.Defines < NoVariable || int(c.Defines) >= len(m.Variables) {
			return c.Name + " defines a variable of another model"
		}
	}
	for _, output := range m.Outputs {
		if m.holdsForeign(output.Value, 0) {
			return "the output " + quote(output.Name) + " has a value of another model"
		}
	}
	for _, annotation := range m.Solve.Annotations {
		if m.holdsForeign(annotation, 0) {
			return "a search annotation has a value of another model"
		}
	}
	return ""
}

func isOrdered(set IntSet) bool {
	for i, r := range set {
		if r.Min > r.Max || i > 0 && (r.Min <= set[i-1].Max || r.Min-1 == set[i-1].Max) {
			return false
		}
	}
	return true
}

// holdsForeign looks into arrays and annotations. A handle of another model may make one seem
// to hold itself, which shows as a depth that no reader allows.
func (m *Model) holdsForeign(e Expr, depth int) bool {
	var parts []Expr
	switch {
	case m.isForeign(e) || depth > 2*MaxNesting:
		return true
	case e.Kind == Array:
		parts = m.Array(e)
	case e.Kind == Annotation:
		parts = m.Call(e).Args
	}
	for _, part := range parts {
		if m.holdsForeign(part, depth+1) {
			return true
		}
	}
	return false
}
