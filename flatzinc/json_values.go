package flatzinc

import "slices"

// value reads any expression. A string is an identifier.
func (r *jsonReader) value() Expr {
	switch r.tokens.PeekKind() {
	case '"':
		return r.reference()
	case '0':
		return r.loneNumber()
	case 't', 'f':
		return r.boolean()
	case '[':
		return r.newArray(r.list())
	case '{':
		return r.object()
	default:
		r.failFinding(r.token(), "an expression")
		return Expr{}
	}
}

// loneNumber reads a number that is not the end of a range.
func (r *jsonReader) loneNumber() Expr {
	number := r.number()
	if !isInfinite(number) {
		return number
	}
	if !r.inAnnotation {
		r.fail(strayInfinity)
	}
	// As in the text form, it is then a name like any other.
	return r.model.NewCall(infinityWord)
}

func (r *jsonReader) list() []Expr {
	r.expect('[')
	list := r.openList(r.line())
	if list == nil {
		return nil
	}
	for r.more(']') {
		list.push(r.value())
	}
	items := r.lists.close()
	if slices.ContainsFunc(items, isForward) {
		r.unresolved = append(r.unresolved, items)
	}
	return items
}

// object reads a set, a string or an annotation with arguments.
func (r *jsonReader) object() Expr {
	var (
		literal Expr
		call    Call
	)
	for r.expect('{'); r.more('}'); {
		switch string(r.string()) {
		case "set":
			literal = r.set()
		case "string":
			literal = r.model.NewText(string(r.string()))
		case "id":
			call.Name = r.sharedName(r.string())
		case "args":
			call.Args = r.list()
		default:
			r.skip()
		}
	}
	switch {
	case call.Name != "" && r.inAnnotation:
		return r.model.NewCall(call.Name, call.Args...)
	case literal == Expr{}:
		r.fail(`expected an object with "set" or "string", or in an annotation one with "id"`)
	}
	return literal
}

// set reads a list of ranges.
func (r *jsonReader) set() Expr {
	floats := false
	r.members = r.members[:0]
	for r.expect('['); r.more(']'); {
		r.expect('[')
		low, high := r.bound(), r.bound()
		r.expect(']')
		if low.Kind == Float || high.Kind == Float {
			floats = true
			r.floatRanges = append(r.floatRanges, floatRange(low, high))
		} else {
			r.members = append(r.members, Range{Min: low.Value, Max: high.Value})
		}
	}
	if floats {
		return r.floatSet(r.members)
	}
	return r.sharedSet(r.members)
}

func (r *jsonReader) bound() Expr {
	if kind := r.tokens.PeekKind(); kind == 't' || kind == 'f' {
		return r.boolean()
	}
	return r.number()
}

// notes reads the annotations of a variable or a constraint.
func (r *jsonReader) notes(n *notes) {
	for r.expect('['); r.more(']'); {
		if r.tokens.PeekKind() == '"' {
			n.note(r.string())
		} else {
			r.skip()
		}
	}
}

// solveAnnotations reads the annotations that the model keeps whole.
func (r *jsonReader) solveAnnotations() []Expr {
	var annotations []Expr
	r.inAnnotation = true
	for r.expect('['); r.more(']'); {
		if r.tokens.PeekKind() == '"' {
			annotations = append(annotations, r.model.NewCall(r.sharedName(r.string())))
		} else if annotation := r.object(); annotation.Kind == Annotation {
			annotations = append(annotations, annotation)
		}
	}
	r.inAnnotation = false
	return annotations
}
