package continuous

import (
	"math"
	"math/big"

	"github.com/seapearl/seapearl-go/internal/exact"
	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model/floats"
)

const (
	// An exact elimination may make so many words of numbers. Only a conflict cannot do without it.
	conflictWords = 1 << 22
	boundWords    = 1 << 13
	ticksPerWord  = 100
	// After one, bounds alone are not worth another for restPerWord ticks.
	restPerWord = 10 * ticksPerWord
)

// doubt is what a proof has written off: the noise on columns that have no bound within farBound.
type doubt struct {
	doubted []int32
	// risk is the most that their terms can add to the slack.
	risk float64
	// cancelled marks the columns whose coefficients are known to be exactly zero.
	cancelled []bool
	spare     []kernel.Atom
	restUntil int64
	// forgo gives up the run's proof, and unproved says that it has been called.
	forgo    func()
	unproved bool
}

func (p *Program) noteDoubt(j int32, t tally) {
	coef := interval.Interval{Min: t.coef - t.error(), Max: t.coef + t.error()}
	p.doubted = append(p.doubted, j)
	p.risk += max(-coef.Mul(p.columns[j].root).Min, 0)
}

// certifyConflict is for a negative slack. If that may be the work of rounding, the search
// loses its proof, but keeps the conflict.
func (p *Program) certifyConflict() {
	if p.unproved || p.slack+p.risk < 0 {
		return
	}
	p.spare = append(p.spare[:0], p.premises...)
	if p.cancelDoubts(conflictWords) && p.slack+p.risk < 0 {
		return
	}
	p.premises = append(p.premises[:0], p.spare...)
	p.unproved = true
	p.forgo()
}

// certifyBounds is for an optimum, and reports whether deduce may use it.
func (p *Program) certifyBounds() bool {
	if p.unproved {
		return true
	}
	if p.risk > 0 && p.store.Level() == 0 && p.store.Ticks >= p.restUntil && !p.cancelDoubts(boundWords) {
		return false
	}
	p.slack += p.risk
	p.costLimit += p.risk
	return !math.IsInf(p.risk, 0)
}

// cancelDoubts adds up the rows again, with multipliers that cancel the doubted columns exactly.
// It reports false, and leaves no proof, if it finds none.
func (p *Program) cancelDoubts(mostWords int) bool {
	point := make([]*big.Rat, len(p.multipliers))
	for i, m := range p.multipliers {
		point[i] = new(big.Rat).SetFloat64(m.Value)
		if point[i] == nil {
			return false
		}
	}
	work, done := exact.Snap(point, p.doubtedSums(), func(work int) bool { return work > mostWords || p.store.Interrupted() })
	p.store.Ticks += ticksPerWord * int64(work)
	p.restUntil = p.store.Ticks + restPerWord*int64(work)
	if !done {
		return false
	}
	kept := p.multipliers[:0]
	for i, m := range p.multipliers {
		if point[i].Sign() != 0 {
			m.Value, _ = point[i].Float64()
			kept = append(kept, m)
		}
	}
	p.multipliers = kept
	for _, j := range p.doubted {
		p.cancelled[j] = true
	}
	p.addUp(0)
	clear(p.cancelled)
	// A multiplier that has changed its sign may have lost its row.
	return len(p.multipliers) == len(kept)
}

// doubtedSums returns each doubted column's coefficient, as a sum over the multipliers.
func (p *Program) doubtedSums() [][]exact.Term {
	sums := make([][]exact.Term, len(p.doubted))
	places := make(map[int32]int, len(p.doubted))
	for place, j := range p.doubted {
		places[j] = place
	}
	for i, m := range p.multipliers {
		for _, e := range p.rows[m.Index].entries {
			if place, is := places[e.Index]; is {
				sums[place] = append(sums[place], exact.Term{Coef: p.meaning(m.Index, e.Value), Index: int32(i)})
			}
		}
	}
	return sums
}

// meaning returns a coefficient as it was meant: the model's are decimals, and a cut's are what they are.
func (p *Program) meaning(row int32, coef float64) *big.Rat {
	if int(row) < p.modelRows {
		return floats.Rational(coef)
	}
	return new(big.Rat).SetFloat64(coef)
}
