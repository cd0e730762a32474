package post

import "github.com/seapearl/seapearl-go/model"

// SumsOn returns the positions of the plain sums of three terms or more that have a variable.
func (b *Binder) SumsOn(v model.Var) []int32 {
	if b.shared.sumsOn == nil {
		b.shared.sumsOn = make([][]int32, len(b.Model.Variables))
		for i := range b.Model.Constraints {
			sum := b.Model.Constraints[i].PlainSum()
			if sum == nil || len(sum.Terms) < 3 {
				continue
			}
			for _, t := range sum.Terms {
				b.shared.sumsOn[t.Var] = append(b.shared.sumsOn[t.Var], int32(i))
			}
		}
	}
	return b.shared.sumsOn[v]
}
