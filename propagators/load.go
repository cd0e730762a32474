package propagators

import (
	"iter"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/internal/numbers"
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
	integers := countIntegers(b.Model.Model)
	b.Store.Expect(integers, countPropagators(b.Model.Model, integers))
	defined := make([]bool, len(b.Model.Constraints))
	for c, rule := range calls(b) {
		defined[c.Position] = c.Reified && rule.Define != nil && rule.Define(c, c.Relation)
	}
	for v := range b.Model.Variables {
		b.Var(model.Var(v))
	}
	for c, rule := range calls(b) {
		if !defined[c.Position] {
			nameKind(b.Store, c.Relation)
			rule.Post(c, c.Relation)
		}
	}
	nameKind(b.Store, &model.Linear{})
	numbers.Post(b)
	b.Linear.Settle()
}

// nameKind is for a store that counts its ticks by kind.
func nameKind(s *kernel.Store, r model.Relation) {
	if s.Spent != nil {
		s.SetKind(model.KindOf(r))
	}
}

func countIntegers(m *model.Model) (count int) {
	for _, v := range m.Variables {
		count += int(arith.Bit(!v.Domain.IsBinary()))
	}
	return count
}

// countPropagators estimates those of the sums, which are most of a large model's. Sums of two
// terms share theirs by variable, and those of Booleans mostly become clauses.
func countPropagators(m *model.Model, integers int) int {
	long, short := 0, 0
	for i := range m.Constraints {
		switch l, is := m.Constraints[i].Relation.(*model.Linear); {
		case !is || len(l.Terms) < 2 || m.Domain(l.Terms[0].Var).IsBinary():
		case len(l.Terms) == 2:
			short += 2
		default:
			long += 1 + int(arith.Bit(l.Comparison == model.Equal))
		}
	}
	return long + min(short, 2*integers)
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
