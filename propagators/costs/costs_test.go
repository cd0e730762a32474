package costs_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/propagators/costs"
	"github.com/seapearl/seapearl-go/propagators/post"
)

func postBound(b *post.Binder) *costs.Bound {
	if outline := costs.Find(b.Model); outline != nil {
		return outline.Post(b, b.Int(b.Model.Cost()))
	}
	return nil
}

func TestBoundLosesNoSolution(t *testing.T) {
	posted := 0
	proptest.CheckWith(t, (*proptest.Gen).CostsWithin, func(b *post.Binder) {
		if postBound(b) != nil {
			posted++
		}
	})
	if t.Log(posted, "bounds"); posted == 0 {
		t.Error("no model had a network")
	}
}

func TestBoundOfAChainIsExact(t *testing.T) {
	const links, width = 12, 4
	random := rand.New(rand.NewPCG(1, 1))
	vars, rules, terms := "var 0..3: x0; var int: total;", "", ""
	var shortest [width]int64
	for i := 1; i <= links; i++ {
		var cells []string
		next := [width]int64{1000, 1000, 1000, 1000}
		for cell := range width * width {
			cost := random.Int64N(50)
			cells = append(cells, fmt.Sprint(cost))
			next[cell%width] = min(next[cell%width], shortest[cell/width]+cost)
		}
		shortest = next
		vars += fmt.Sprintf("var 0..3: x%d; var 0..50: c%[1]d;", i)
		rules += fmt.Sprintf("constraint seapearl_element2d_int(x%d,x%d,0,0,4,[%s],c%[2]d);", i-1, i, strings.Join(cells, ","))
		terms += fmt.Sprintf("c%d,", i)
	}
	rules += fmt.Sprintf("constraint int_lin_eq([%s-1],[%stotal],0); solve minimize total;", strings.Repeat("1,", links), terms)
	m, err := flatzinc.ReadText(t.Context(), "chain.fzn", strings.NewReader(vars+rules))
	if err != nil {
		t.Fatal(err)
	}
	b := proptest.Prepare(t, m).Load()
	b.Store.Propagate()
	postBound(b)
	b.Store.Propagate()
	if got, want := b.Store.Min(b.Int(b.Model.Cost())), min(shortest[0], shortest[1], shortest[2], shortest[3]); got != want {
		t.Errorf("the bound is %d, and the shortest path %d", got, want)
	}
}
