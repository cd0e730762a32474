package propagators

import (
	"iter"

	"github.com/seapearl/seapearl-go/internal/arith"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// calls yields each constraint with its rule, until the store is interrupted or refuted.
func calls(b *post.Binder) iter.Seq2[*post.Call, *post.Entry] {
	return func(yield func(*post.Call, *post.Entry) bool) {
		call := &post.Call{Binder: b}
		var rules Rules
		for i := range b.Model.Constraints {
			call.Constraint = &b.Model.Constraints[i]
			call.Position = int32(i)
			if b.Store.Refuted() || b.Store.Interrupted() || !yield(call, rules.Of(call.Relation)) {
				return
			}
		}
	}
}

// Load posts a presolved model. The same model always gives the same variables.
// It stops early if the store is interrupted or refuted.
func Load(b *post.Binder) {
	b.Store.Expect(countIntegers(b.Model.Model), countSums(b.Model.Model))
	defined := make([]bool, len(b.Model.Constraints))
	for c, rule := range calls(b) {
		defined[c.Position] = c.Reified && rule.Define != nil && rule.Define(c, c.Relation)
	}
	for v := range b.Model.Variables {
		b.Var(model.Var(v))
	}
	for c, rule := range calls(b) {
		if !defined[c.Position] {
			rule.Post(c, c.Relation)
		}
	}
	b.Linear.Settle()
}

func countIntegers(m *model.Model) (count int) {
	for _, v := range m.Variables {
		count += int(arith.Bit(!v.Domain.IsBinary()))
	}
	return count
}

// countSums counts those that are likely to need a propagator each, which are most of the propagators of a large model.
func countSums(m *model.Model) (count int) {
	for i := range m.Constraints {
		if l, is := m.Constraints[i].Relation.(*model.Linear); is && len(l.Terms) > 2 {
			count += 1 + int(arith.Bit(l.Comparison == model.Equal))
		}
	}
	return count
}

// Relax adds what the sums and clauses of a loaded model leave out, until full reports true.
func Relax(b *post.Binder, rows post.Rows, full func() bool) {
	for c, rule := range calls(b) {
		if full() {
			return
		}
		if rule.Relax != nil {
			rule.Relax(c, rows, c.Relation)
		}
	}
}
