package proptest

import (
	"context"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/model/structure"
	"github.com/seapearl/seapearl-go/propagators"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Fataler is a test, or a property in one.
type Fataler interface {
	Fatalf(format string, args ...any)
}

// Prepared is a FlatZinc model, compiled and presolved with all its solutions.
type Prepared struct {
	*structure.Structure
	Compiled  *model.Compiled
	presolved *presolve.Result
}

// Prepare fails the test if the model is malformed.
func Prepare(t Fataler, m *flatzinc.Model) Prepared {
	compiled, err := m.Compile()
	if err != nil {
		t.Fatalf("a bad instance: %v", err)
	}
	presolved, _ := presolve.Run(context.Background(), compiled.Model, presolve.Options{})
	return Prepared{structure.Of(presolved.Model), compiled, presolved}
}

// Load posts the presolved model on a new store.
func (p Prepared) Load() *post.Binder {
	b := post.NewBinder(kernel.NewStore(0), p.Structure)
	propagators.Load(b)
	return b
}

// View returns a scalar of the input in terms of the presolved model.
func (p Prepared) View(e flatzinc.Expr) model.Int {
	if e.Kind != flatzinc.Var {
		return model.Constant(e.Value)
	}
	return p.presolved.View(model.Var(e.Value + 1).Int())
}

// Restore turns an assignment of the presolved model into one of the input.
func (p Prepared) Restore(values model.Assignment) flatzinc.Assignment {
	return p.Compiled.InputValues(p.presolved.Restore(values))
}

// Project turns a solution of the input into one of the presolved model.
func (p Prepared) Project(solution flatzinc.Assignment) model.Assignment {
	return p.presolved.Project(p.typed(solution))
}

// typed adds the values of the variables that the compiler has made, which are all fixed.
func (p Prepared) typed(input flatzinc.Assignment) model.Assignment {
	values := append(model.Assignment{1}, input...)
	for _, v := range p.Compiled.Variables[len(values):] {
		values = append(values, v.Domain.Min())
	}
	return values
}

// Check holds an assignment of the presolved model against the input.
func (p Prepared) Check(values model.Assignment) error {
	return p.Compiled.Check(p.presolved.Restore(values))
}
