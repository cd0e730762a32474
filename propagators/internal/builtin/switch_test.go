package builtin_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/model"
)

func TestElementWithOneVariable(t *testing.T) {
	proptest.Check(t, func(g *proptest.Gen) {
		items := []flatzinc.Expr{g.Const(-3, 3), g.Int(-3, 3), g.Const(-3, 3)}
		g.Add("array_var_int_element", g.Int(0, 4), g.Model.NewArray(items[:g.Between(2, 3)]), g.Int(-3, 3))
		g.Model.Constraints[0].Strength = model.DomainStrength
	})
}
