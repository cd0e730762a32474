package propagators

import (
	"slices"

	"github.com/seapearl/seapearl-go/propagators/post"
)

// Load posts a model that has passed a checker made from Predicates. The same model always
// gives the same variables. It stops early if the store is interrupted or refuted.
func Load(b *post.Binder) {
	s, m := b.Store, b.Model
	byName := make(map[string]*post.Constraint, len(table()))
	for i := range table() {
		byName[table()[i].Name] = &table()[i]
	}
	call := post.Call{Binder: b}
	done := slices.Clone(m.Absorbed)
	each := func(visit func(*post.Constraint) bool) {
		var row *post.Constraint
		for i := 0; i < len(done) && !s.Refuted() && !s.Interrupted(); i++ {
			if done[i] {
				continue
			}
			if call.Constraint = &m.Constraints[i]; row == nil || row.Name != call.Name {
				row = byName[call.Name]
			}
			done[i] = visit(row)
		}
	}
	each(func(row *post.Constraint) bool { return row.Define != nil && row.Define(&call) })
	for v := range m.Variables {
		call.RootOf(v)
	}
	each(func(row *post.Constraint) bool {
		row.Post(&call)
		return true
	})
	b.Linear.Settle()
}
