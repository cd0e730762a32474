package lp

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// meaning is a literal of an integer: owner = value, or else owner >= value.
type meaning struct {
	owner  kernel.Var
	value  int64
	equals bool
	lit    kernel.Lit
}

// linkLiterals ties each integer to those of its literals that the rows use.
func (b *builder) linkLiterals() {
	s := b.store
	var all []meaning
	for i, a := range b.aliases {
		v := kernel.Var(2 * i)
		if owner := s.Owner(v); owner != v && s.IsOpen(kernel.Lit(v)) && (a.used || a.column != none) && b.Fits(owner.Int()) {
			value, equals := s.Meaning(v)
			all = append(all, meaning{owner, value, equals, kernel.Lit(v)})
		}
	}
	slices.SortFunc(all, func(x, y meaning) int {
		return cmp.Or(cmp.Compare(x.owner, y.owner), cmp.Compare(x.rank(), y.rank()))
	})
	for len(all) > 0 {
		n := 1
		for n < len(all) && all[n].owner == all[0].owner {
			n++
		}
		b.linkInteger(all[0].owner.Int(), all[:n])
		all = all[n:]
	}
}

func (m meaning) rank() int64 {
	if m.equals {
		return 2*m.value + 1
	}
	return 2 * m.value
}

// linkInteger adds the convex hull of x and some of its literals. The bound literals cut its
// domain into stretches. The share of each goes to its equality literals and to a rest, which
// lies between the least and the greatest value that has no literal.
func (b *builder) linkInteger(x kernel.Int, meanings []meaning) {
	s := b.store
	low, high := []linear.Term{{Coef: -1, X: x}}, []linear.Term{{Coef: 1, X: x}}
	var values []kernel.Lit
	for from, reached := s.Min(x), kernel.True; reached != kernel.False; {
		n := 0
		for n < len(meanings) && meanings[n].equals {
			n++
		}
		listed, to, passed := meanings[:n], s.Max(x), kernel.False
		if meanings = meanings[n:]; len(meanings) > 0 {
			to, passed, meanings = meanings[0].value-1, meanings[0].lit, meanings[1:]
		}
		least, most := s.Next(x, from-1), -s.Next(x.Neg(), -to-1)
		for i := range listed {
			if listed[i].value == least {
				least = b.after(x, least)
			}
			if listed[n-1-i].value == most {
				most = -b.after(x.Neg(), -most)
			}
		}
		rest := []linear.Term{{Coef: -1, X: reached.Int()}, {Coef: 1, X: passed.Int()}} // negated
		for _, m := range listed {
			rest, values = append(rest, linear.Term{Coef: 1, X: m.lit.Int()}), append(values, m.lit)
			low, high = append(low, linear.Term{Coef: m.value, X: m.lit.Int()}), append(high, linear.Term{Coef: -m.value, X: m.lit.Int()})
		}
		if least > most {
			b.equal(0, rest...)
		} else {
			b.AtMost(0, rest...)
			for _, t := range rest {
				low, high = append(low, linear.Term{Coef: -least * t.Coef, X: t.X}), append(high, linear.Term{Coef: most * t.Coef, X: t.X})
			}
		}
		from, reached = to+1, passed
	}
	b.AtMost(0, low...)
	b.AtMost(0, high...)
	b.addGroup(values...)
}

// after returns the next value of x, or one past its last.
func (b *builder) after(x kernel.Int, value int64) int64 {
	if value >= b.store.Max(x) {
		return value + 1
	}
	return b.store.Next(x, value)
}
