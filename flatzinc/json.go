package flatzinc

import (
	"context"
	"errors"
	"io"

	"github.com/seapearl/seapearl-go/model"
)

// ReadJSON reads a model in the JSON form. Errors are as for ReadFile, and cite name.
func ReadJSON(ctx context.Context, name string, r io.Reader) (*Model, error) {
	input := &source{ctx: ctx, reader: r}
	reader := jsonReader{jsonDecoder: newJSONDecoder(newBuilder(ctx, name), input)}
	reader.readModel()
	reader.settle()
	reader.finish()
	return input.result(reader.builder)
}

// jsonReader adds the parts of the JSON form to a model. It skips keys that it does not know.
type jsonReader struct {
	jsonDecoder
	pending
	inAnnotation bool
	members      []Range
}

func (r *jsonReader) readModel() {
	solved := false
	for r.expect('{'); r.more('}'); {
		switch string(r.string()) {
		case "variables":
			r.readEach('{', '}', r.readVariable)
		case "arrays":
			r.readEach('{', '}', r.readArray)
		case "constraints":
			r.readEach('[', ']', r.readConstraint)
		case "output":
			r.readEach('[', ']', r.readOutput)
		case "solve":
			r.readSolve()
			solved = true
		default:
			r.skip()
		}
	}
	if !solved {
		r.fail(`the model has no "solve"`)
	}
	if _, err := r.tokens.ReadToken(); !errors.Is(err, io.EOF) {
		r.fail("nothing may follow the model")
	}
}

func (r *jsonReader) readVariable() {
	d := declaration{declaredType: declaredType{variable: true, domain: model.Unbounded}}
	d.name, d.line = r.names.keep(r.string()), r.line()
	var (
		value              Expr
		typed, initialised bool
		domain             Expr
		annotations        notes
	)
	for r.expect('{'); r.more('}'); {
		switch string(r.string()) {
		case "type":
			d.kind, typed = r.variableKind(), true
		case "domain":
			domain = r.set()
			if domain.Kind == Set {
				d.domain = r.model.Set(domain)
			}
		case "rhs":
			value, initialised = r.value(), true
		case "introduced":
			annotations.introduced = r.boolean().Value == 1
		case "ann":
			r.notes(&annotations)
		default:
			r.skip()
		}
	}
	d.introduced = annotations.introduced
	switch {
	case !typed:
		r.failAt(d.line, quote(d.name)+` has no "type"`)
	case d.kind == Float && domain != Expr{}:
		d.ranges = r.floatDomain(domain)
	case domain.Kind == Annotation:
		r.failAt(d.line, "the domain of "+quote(d.name)+" must be of integers")
	case d.kind == Bool && d.domain.Covers(boolDomain):
		d.domain = boolDomain
	case d.kind == Bool:
		d.domain = d.domain.Intersect(boolDomain)
	}
	switch {
	case !initialised:
		r.bind(d.name, r.newVariable(&d), d.line)
	case isForward(value):
		r.aliases = append(r.aliases, pendingValue{d, value})
	default:
		r.bind(d.name, r.assign(&d, value), d.line)
	}
}

func (r *jsonReader) variableKind() Kind {
	switch name := r.string(); string(name) {
	case "int":
	case "bool":
		return Bool
	case "float":
		return Float
	case "set of int":
		return Set
	default:
		r.fail("unknown type " + quote(string(name)))
	}
	return Int
}

func (r *jsonReader) readArray() {
	var array pendingValue
	array.name, array.line = r.names.keep(r.string()), r.line()
	for r.expect('{'); r.more('}'); {
		if string(r.string()) == "a" {
			array.value = r.newArray(r.list())
		} else {
			r.skip()
		}
	}
	if array.value.Kind != Array {
		r.failAt(array.line, quote(array.name)+` has no "a"`)
	}
	r.bind(array.name, array.value, array.line)
	r.namedArrays = append(r.namedArrays, array)
}

func (r *jsonReader) readConstraint() {
	var (
		annotations notes
		defines     Expr
		hasArgs     bool
	)
	r.expect('{')
	constraint := Constraint{Line: r.line()}
	for r.more('}') {
		switch string(r.string()) {
		case "id":
			constraint.Name = r.sharedName(r.string())
		case "args":
			constraint.Args, hasArgs = r.list(), true
		case "ann":
			r.notes(&annotations)
		case "defines":
			// Like defines_var in the text form, this is an annotation and may name anything.
			r.inAnnotation = true
			defines = r.reference()
			r.inAnnotation = false
		default:
			r.skip()
		}
	}
	if constraint.Name == "" || !hasArgs {
		r.failAt(constraint.Line, `a constraint needs "id" and "args"`)
	}
	constraint.Strength, constraint.Defines = annotations.strength, variableIndex(defines)
	if index := r.constraints.add(constraint); isForward(defines) {
		r.definitions = append(r.definitions, pendingDefinition{index, defines})
	}
}

func (r *jsonReader) readOutput() {
	var output pendingValue
	name := r.string()
	output.name, output.line, output.value = r.names.keep(name), r.line(), r.lookUp(name)
	r.outputs = append(r.outputs, output)
}

func (r *jsonReader) readSolve() {
	var hasMethod, hasObjective bool
	r.expect('{')
	solve := Solve{Line: r.line()}
	for r.more('}') {
		switch string(r.string()) {
		case "method":
			solve.Goal, hasMethod = goals[string(r.string())]
		case "objective":
			solve.Objective, hasObjective = r.value(), true
		case "ann":
			solve.Annotations = r.solveAnnotations()
		default:
			r.skip()
		}
	}
	switch {
	case !hasMethod:
		r.failAt(solve.Line, `"solve" needs a "method": satisfy, minimize or maximize`)
	case solve.Goal != Satisfy && !hasObjective:
		r.failAt(solve.Line, `"solve" needs an "objective"`)
	}
	r.model.Solve = solve
}
