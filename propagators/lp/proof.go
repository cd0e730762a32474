package lp

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// maxSum bounds the magnitude of a sum of rows. Slacks and spans are a few times that at most,
// so nothing that is computed from such a sum overflows.
const maxSum = 1 << 59

// summand is a positive multiple of a signed variable, with the variable's root lower bound.
type summand struct {
	weight, floor int64
	v             kernel.Var
}

// proof says that its summands together rise above their floors by at most room.
type proof struct {
	from, to int
	room     int64
}

type premise struct {
	cost    int64 // its weight times its rise
	summand int32
}

// prover holds the exact sums of rows that explain what was pruned on the current branch.
type prover struct {
	proofs   []proof
	summands []summand
	kept     kernel.Cell // counts the proofs that still stand

	latest             []summand
	room               int64
	summedAt, provedAt int64 // the problem's Pivots when latest was made, and its Moves when that was used
	prunedAt           int64 // the last conflict that was counted in Prunings

	multiples []multiple
	combined  int64 // bounds the magnitude of the sum of multiples
	premises  []premise
	why       []kernel.Atom
}

// multiple is an integer multiplier of an active row.
type multiple struct {
	factor int64
	row    int32
}

// combine scales multipliers by unit times a power of two, rounds them, and writes that sum of
// rows to the draft's coefficients. It returns the power, or 0 if there is no sum within maxSum.
func (r *Relaxation) combine(multipliers []simplex.Entry, unit float64) (power float64) {
	r.charge()
	var size float64
	for _, m := range multipliers {
		size += math.Abs(m.Value) * float64(r.active[m.Index].magnitude)
	}
	if !(size > 0 && size < math.MaxFloat64) {
		return 0
	}
	power = math.Ldexp(1, math.Ilogb(maxSum/4/(size*unit)))
	r.multiples = r.multiples[:0]
	var total int64
	for _, m := range multipliers {
		if factor := int64(math.RoundToEven(m.Value * unit * power)); factor != 0 {
			r.multiples = append(r.multiples, multiple{factor, m.Index})
			total = arith.Add(total, arith.Mul(arith.Abs(factor), r.active[m.Index].magnitude))
		}
	}
	if total > maxSum {
		return 0
	}
	r.combined = total
	d := &r.draft
	for _, m := range r.multiples {
		terms := r.active[m.row].terms
		for _, t := range terms {
			if d.coefs[t.column] == 0 {
				d.touched = append(d.touched, t.column)
			}
			d.coefs[t.column] += m.factor * t.coef
		}
		r.store.Ticks += 2 + int64(len(terms)>>2)
	}
	return power
}

// sumUp makes latest the inequality that the multipliers give.
func (r *Relaxation) sumUp(multipliers []simplex.Entry) {
	r.latest = r.latest[:0]
	r.room = 0
	if r.combine(multipliers, 1) == 0 {
		return
	}
	for _, m := range r.multiples {
		if w := r.active[m.row]; m.factor > 0 {
			r.draft.bound += m.factor * w.upper
		} else {
			r.draft.bound += m.factor * w.lower
		}
	}
	terms, room, _ := r.draft.take(r.columns)
	for _, t := range terms {
		c := &r.columns[t.column]
		own := summand{t.coef, c.lower, c.v}
		if t.coef < 0 {
			own = summand{-t.coef, -c.upper, c.v.Neg()}
		}
		r.latest, room = append(r.latest, own), room-own.weight*own.floor
	}
	r.room = room
	r.store.Ticks += int64(len(terms))
}

// prune propagates the sum of rows that the last solve suggests. With the cost among its terms,
// that is both the bound on the cost and reduced-cost fixing. It reports false on conflict.
func (r *Relaxation) prune() bool {
	p := r.problem
	switch {
	case r.status == simplex.Infeasible:
		r.sumUp(p.Ray())
		r.summedAt = none
	case r.summedAt != p.Pivots:
		r.sumUp(p.Duals())
		r.summedAt = p.Pivots
	case r.provedAt == p.Moves:
		return true
	}
	r.provedAt = p.Moves
	s, slack := r.store, r.slack()
	if slack < 0 {
		r.why = r.explain(s.Now(), r.latest, -r.room-1, kernel.Atom{Var: none}, r.why[:0])
		r.countPruning(s.Conflicts + 1)
		return s.Fail(r.why...)
	}
	hint := int32(none)
	for _, t := range r.latest {
		low := s.Low(t.v)
		span := -s.Low(t.v.Neg()) - low
		if t.weight*span <= slack || span > narrowSpan && s.Level() > 0 && slack/t.weight > span/2 {
			continue // small steps of a quantity wake every sum that it is in, and decide little
		}
		limit := t.v.Int().AtMost(low + slack/t.weight) // at or above low, so no conflict
		if s.Level() == 0 {
			s.Require(limit)
			continue
		}
		if hint == none {
			hint = r.keep()
		}
		s.Set(limit, hint)
	}
	return true
}

// slack returns how much of its room the latest sum has left.
func (r *Relaxation) slack() int64 {
	s, slack := r.store, r.room
	for _, t := range r.latest {
		slack -= t.weight * (s.Low(t.v) - t.floor)
	}
	s.Ticks += int64(len(r.latest) >> 1)
	return slack
}

// Floor returns a bound on the cost under the present decisions. The store's own lags behind by small steps.
func (r *Relaxation) Floor() int64 {
	s := r.store
	at := slices.IndexFunc(r.latest, func(t summand) bool { return t.v == r.cost.Var.Neg() })
	if at < 0 {
		return s.Min(r.cost)
	}
	return max(s.Min(r.cost), s.Max(r.cost)-max(r.slack(), 0)/r.latest[at].weight)
}

// keep stores the latest sum until the search backtracks, and returns its number.
func (r *Relaxation) keep() int32 {
	n, from := r.store.Load(r.kept), 0
	if n > 0 {
		from = r.proofs[n-1].to
	}
	r.summands = append(r.summands[:from], r.latest...)
	r.proofs = append(r.proofs[:n], proof{from, len(r.summands), r.room})
	r.store.Save(r.kept, n+1)
	return int32(n)
}

func (r *Relaxation) countPruning(conflict int64) {
	if r.prunedAt != conflict {
		r.prunedAt = conflict
		r.Prunings++
	}
}

// Explain implements kernel.Propagator.
func (r *Relaxation) Explain(past kernel.Past, need kernel.Atom, hint int32, why []kernel.Atom) []kernel.Atom {
	p := r.proofs[hint]
	r.countPruning(r.store.Conflicts)
	return r.explain(past, r.summands[p.from:p.to], -p.room-1, need.Not(), why)
}

// explain appends bounds that, with the assumed one, raise the summands by more than their room.
// It spends what is spare on dropping the cheapest premises, then on weakening the others.
func (r *Relaxation) explain(past kernel.Past, summands []summand, spare int64, assumed kernel.Atom, why []kernel.Atom) []kernel.Atom {
	r.premises = r.premises[:0]
	for i, t := range summands {
		if t.v == assumed.Var {
			spare += t.weight * (assumed.Min - t.floor)
		} else if cost := t.weight * (past.Low(t.v) - t.floor); cost > 0 {
			spare += cost
			r.premises = append(r.premises, premise{cost, int32(i)})
		}
	}
	r.store.Ticks += int64(len(summands)>>1 + 3*len(r.premises))
	slices.SortFunc(r.premises, func(a, b premise) int { return cmp.Compare(a.cost, b.cost) })
	for _, p := range r.premises {
		if p.cost <= spare {
			spare -= p.cost
			continue
		}
		t := summands[p.summand]
		why = append(why, t.v.AtLeast(past.Low(t.v)-spare/t.weight))
		spare %= t.weight
	}
	return why
}
