package flatzinc

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"github.com/seapearl/seapearl-go/model"
)

// ReadText reads a model in the text form. Errors are as for ReadFile, and cite name.
func ReadText(ctx context.Context, name string, r io.Reader) (*Model, error) {
	input := &source{ctx: ctx, reader: r}
	reader := textReader{trees: map[string]*item{}}
	reader.scanner = newScanner(newBuilder(ctx, name), input)
	reader.readItems()
	reader.finish()
	return input.result(reader.builder)
}

// textReader adds the items of the text form to a model, one at a time.
type textReader struct {
	itemLexer
	// A million items have a dozen outlines, so each outline is parsed once.
	trees       map[string]*item
	lastOutline []tokenKind
	lastTree    *item
	solved      bool
}

func (r *textReader) readItems() {
	for r.nextItem() {
		switch tree, line := r.parse(), r.tokens[0].line; {
		case tree == nil:
		case r.solved:
			r.failAt(line, "nothing may follow the solve item")
		case tree.Constraint != nil:
			name := r.tokens[tree.Constraint.Name.Pos.Offset].name
			r.constraints.add(Constraint{name, r.arguments, line, r.notes.defines, r.notes.strength})
		case tree.Declaration != nil:
			r.declare(tree.Declaration, line)
		case tree.Solve != nil:
			r.setGoal(tree.Solve, line)
		}
	}
	if !r.solved {
		r.fail("the file ends without a solve item")
	}
}

// parse returns the tree of the current item, or nil if it is malformed.
func (r *textReader) parse() *item {
	if bytes.Equal(r.outline, r.lastOutline) {
		return r.lastTree
	}
	tree := r.trees[string(r.outline)]
	if tree == nil {
		var err error
		if tree, err = itemParser().ParseBytes("", r.outline); err != nil {
			r.failSyntax()
			return nil
		}
		r.trees[string(r.outline)] = tree
	}
	r.lastOutline, r.lastTree = append(r.lastOutline[:0], r.outline...), tree
	return tree
}

func (r *textReader) declare(tree *declarationItem, line int32) {
	d := declaration{r.typeOf(&tree.Type, line), r.tokens[tree.Name.Pos.Offset].name, line, r.notes.introduced}
	var value Expr
	switch {
	case tree.Value == nil && d.variable && !tree.Array:
		value = r.newVariable(&d)
	case tree.Value == nil:
		r.failAt(line, quote(d.name)+" needs a value")
	case tree.Array:
		value = r.declareArray(&d, r.tokens[tree.Value.place].value)
	default:
		value = r.assign(&d, r.tokens[tree.Value.place].value)
	}
	r.bind(d.name, value, line)
	if r.notes.output {
		r.addOutput(d.name, value, r.notes.dims, line)
	}
}

func (r *textReader) declareArray(d *declaration, value Expr) Expr {
	if value.Kind != Array {
		r.failAt(d.line, quote(d.name)+" needs an array, not "+kindNames[value.Kind])
		return value
	}
	if length := int64(len(r.array(value))); r.indices.Min != 1 || max(r.indices.Max, 0) != length {
		r.failAt(d.line, fmt.Sprintf("%s needs the index set 1..%d to fit its value", quote(d.name), length))
	}
	return r.assignElements(d, value)
}

func (r *textReader) typeOf(tree *scalarType, line int32) declaredType {
	t := declaredType{kind: Int, variable: tree.Var, domain: model.Unbounded}
	switch {
	case tree.Bool:
		t.kind, t.domain = Bool, boolDomain
	case tree.Float:
		t.kind = Float
	case tree.Domain != nil:
		switch domain := r.tokens[tree.Domain.place].value; domain.Kind {
		case Set:
			t.domain = r.model.Set(domain)
		case Annotation:
			t.kind = Float
			t.ranges = r.floatDomain(domain)
		default:
			r.failAt(line, "a domain must be a range or a set, not "+kindNames[domain.Kind])
		}
	}
	if tree.Set {
		t.kind = Set
	}
	return t
}

var goals = map[string]Goal{"satisfy": Satisfy, "minimize": Minimize, "maximize": Maximize}

func (r *textReader) setGoal(tree *solveItem, line int32) {
	solve := &r.model.Solve
	solve.Goal, solve.Line = goals[tree.Goal], line
	if tree.Objective != nil {
		solve.Objective = r.tokens[tree.Objective.place].value
	}
	r.solved = true
}
