package flatzinc

import "slices"

// The keys of a JSON object have no order, so a name may be used before it is declared.
// Until the file ends, such a use has one of these kinds, and its Value indexes forwards.
const (
	forwardName Kind = Annotation + 1 + iota
	// forwardOrCall stands in an annotation, where an undeclared name is a call.
	forwardOrCall
)

func isForward(e Expr) bool { return e.Kind >= forwardName }

// forward is a name that was used before its declaration.
type forward struct {
	name string
	line int32
	// value is known once resolved is set.
	value    Expr
	resolved bool
}

// pendingValue is a declaration that is settled when the file ends.
type pendingValue struct {
	declaration
	value Expr
}

// pendingDefinition is a constraint that defines a forward name.
type pendingDefinition struct {
	constraint int
	variable   Expr
}

// pending is the work that waits for all names to be declared.
type pending struct {
	forwards      []forward
	forwardByName symbols
	unresolved    [][]Expr
	aliases       []pendingValue
	namedArrays   []pendingValue
	outputs       []pendingValue
	definitions   []pendingDefinition
}

func (r *jsonReader) reference() Expr { return r.lookUp(r.string()) }

func (r *jsonReader) lookUp(name []byte) Expr {
	if value, declared := r.symbols.lookup(name); declared {
		return value
	}
	use, known := r.forwardByName.lookup(name)
	if !known {
		use = Expr{int64(len(r.forwards)), forwardName}
		r.forwards = append(r.forwards, forward{name: r.names.keep(name), line: r.line()})
		r.forwardByName.declare(r.forwards[use.Value].name, use)
	}
	if r.inAnnotation {
		use.Kind = forwardOrCall
	}
	return use
}

// resolve returns what a forward name stands for, and any other expression unchanged.
func (r *jsonReader) resolve(e Expr) Expr {
	if !isForward(e) {
		return e
	}
	f := &r.forwards[e.Value]
	if !f.resolved {
		f.value, f.resolved = r.symbols.lookup([]byte(f.name))
	}
	switch {
	case f.resolved:
		return f.value
	case e.Kind == forwardOrCall:
		return r.model.NewCall(f.name)
	}
	r.failAt(f.line, "unknown identifier "+quote(f.name))
	return Expr{}
}

// settle does all that is pending.
func (r *jsonReader) settle() {
	r.settleAliases()
	for i := 0; i < len(r.unresolved) && !r.stopped(); i++ {
		for k, item := range r.unresolved[i] {
			r.unresolved[i][k] = r.resolve(item)
		}
	}
	if r.stopped() {
		return
	}
	for _, array := range r.namedArrays {
		// This also keeps an array from containing itself.
		if slices.ContainsFunc(r.array(array.value), func(e Expr) bool { return e.Kind == Array }) {
			r.failAt(array.line, quote(array.name)+" has an array as an element")
		}
	}
	for _, d := range r.definitions {
		r.constraints.at(int64(d.constraint)).Defines = variableIndex(r.resolve(d.variable))
	}
	for _, output := range r.outputs {
		r.addOutput(output.name, r.resolve(output.value), nil, output.line)
	}
	r.model.Solve.Objective = r.resolve(r.model.Solve.Objective)
}

// settleAliases declares each alias after the one that it stands for.
func (r *jsonReader) settleAliases() {
	waiting := map[string]*pendingValue{}
	for i, alias := range r.aliases {
		if waiting[alias.name] != nil {
			r.failAt(alias.line, quote(alias.name)+" is declared twice")
		}
		waiting[alias.name] = &r.aliases[i]
	}
	var chain []*pendingValue
	for i := 0; i < len(r.aliases) && !r.stopped(); i++ {
		chain = chain[:0]
		for alias := waiting[r.aliases[i].name]; alias != nil; alias = waiting[r.forwards[alias.value.Value].name] {
			chain = append(chain, alias)
			delete(waiting, alias.name)
		}
		for _, alias := range slices.Backward(chain) {
			target := r.forwards[alias.value.Value].name
			if _, declared := r.symbols.lookup([]byte(target)); !declared {
				r.failAt(alias.line, quote(alias.name)+" stands for "+quote(target)+", which is unknown or stands for it in turn")
				return
			}
			r.bind(alias.name, r.assign(&alias.declaration, r.resolve(alias.value)), alias.line)
		}
	}
}
