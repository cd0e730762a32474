package flatzinc

import (
	"slices"
	"strings"
	"sync"
)

// halves maps the name of each reified predicate to that of its half-reified form.
var halves = sync.OnceValue(func() map[string]string {
	names := map[string]string{}
	for _, p := range predicates() {
		plain, isHalf := strings.CutSuffix(p.Name, "_imp")
		switch {
		case !isHalf:
		case isConnective(plain):
			names[plain] = p.Name
		default:
			names[plain+"_reif"] = p.Name
		}
	}
	return names
})

// vacuous says nothing. It keeps the place of a call, so that the others keep their numbers.
var vacuous = Constraint{Name: "bool_or_imp", Args: []Expr{{0, Bool}, {0, Bool}, {0, Bool}}, Defines: NoVariable}

// weakening rewrites a copy of a model.
type weakening struct {
	*polarities
	weak *Model
	// premises has, for a Boolean whose only use is p -> b, that p.
	premises map[int32]premise
}

type premise struct {
	control Expr
	// clause is the index of the call that says p -> b, or -1 if that is a conjunction.
	clause int
}

// weakened returns the model with b -> c for each b <-> c that defines an introduced b whose truth does no harm. The
// other variables have the same solutions. It returns the model itself if there is no such b, or if the model's
// writer has chosen its own half reifications. The calls must be well typed.
func (m *Model) weakened() *Model {
	isHalf := func(call Constraint) bool { return strings.HasSuffix(call.Name, "_imp") }
	isReified := func(call Constraint) bool {
		return call.Defines != NoVariable && halves()[call.Name] != "" || isTruth(call)
	}
	if !slices.ContainsFunc(m.Constraints, isReified) || slices.ContainsFunc(m.Constraints, isHalf) {
		return m
	}
	w := &weakening{polarities: m.findPolarities(), premises: map[int32]premise{}}
	order := slices.DeleteFunc(w.order, func(v int32) bool { return !w.canWeaken(v) })
	if len(order) == 0 {
		return m
	}
	weak := *m
	weak.Constraints = slices.Clone(m.Constraints)
	weak.arrays = slices.Clip(m.arrays)
	w.weak = &weak
	w.findImplications()
	for _, v := range order {
		weak.Constraints[w.vars[v].definition-1] = w.weaken(v)
	}
	return &weak
}

func (w *weakening) canWeaken(v int32) bool {
	u := w.vars[v]
	if u.definition == 0 || u.waiting > 0 || u.harm&rising != 0 {
		return false
	}
	call := w.definitionOf(v)
	isSetVariable := func(e Expr) bool { return e.Kind == Var && w.isSet(e) }
	return isTruth(call) || halves()[call.Name] != "" && !slices.ContainsFunc(call.Args, isSetVariable)
}

// canAbsorb reports whether a Boolean's premise, should it have one, can take its place.
func (w *weakening) canAbsorb(e Expr) bool {
	v := int32(e.Value)
	return e.Kind == Var && w.vars[v].uses == 1 && w.canWeaken(v) && !isTruth(w.definitionOf(v))
}

func (w *weakening) findImplications() {
	for i, call := range w.Constraints {
		if call.Name != "bool_clause" {
			continue
		}
		positive, negative := w.Array(call.Args[0]), w.Array(call.Args[1])
		if len(positive) == 1 && len(negative) == 1 && w.canAbsorb(positive[0]) {
			w.premises[int32(positive[0].Value)] = premise{negative[0], i}
		}
	}
}

// weaken returns a half definition. It makes p -> c of p -> b and b -> c, and leaves such a b unused.
func (w *weakening) weaken(v int32) Constraint {
	call := w.definitionOf(v)
	last := len(call.Args) - 1
	if isTruth(call) {
		return Constraint{Name: "bool_eq", Args: call.Args[last-1:], Line: call.Line, Defines: NoVariable}
	}
	call.Name = halves()[call.Name]
	p, absorbed := w.premises[v]
	if !absorbed {
		return call
	}
	if p.clause >= 0 {
		w.weak.Constraints[p.clause] = vacuous
	}
	call.Args = append(slices.Clone(call.Args[:last]), p.control)
	call.Defines = NoVariable
	if call.Name == "array_bool_and_imp" {
		call.Args[0] = w.passOn(p.control, w.Array(call.Args[0]))
	}
	return call
}

// passOn gives a conjunction's premise to the items that can absorb it, and returns the others.
func (w *weakening) passOn(control Expr, items []Expr) Expr {
	var rest []Expr
	for _, item := range items {
		if w.canAbsorb(item) {
			w.premises[int32(item.Value)] = premise{control, -1}
		} else {
			rest = append(rest, item)
		}
	}
	return w.weak.NewArray(rest)
}
