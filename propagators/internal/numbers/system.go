package numbers

import (
	"slices"

	"github.com/seapearl/seapearl-go/internal/arith"
	"github.com/seapearl/seapearl-go/model"
)

// effort bounds a matrix: its bytes, which each store has again, and the ticks of its elimination.
type effort struct{ bytes, ticks int64 }

var (
	// statedEffort goes to the congruences that a model spells out, and idleEffort to equations that
	// may just happen to contradict each other modulo a small prime.
	statedEffort = effort{bytes: 1 << 25, ticks: 1 << 27}
	idleEffort   = effort{bytes: 1 << 18, ticks: 1 << 15}
	idlePrimes   = []int64{2, 3, 5, 7}
)

// leastEquations is the smallest system that clause learning does not handle as well.
var leastEquations = ordinary(6, 1)

// mostIdleTerms is the size of a model's equations from which they are not tried modulo small primes.
const mostIdleTerms = 1 << 14

// system is a matrix in reduced form, on some variables of the model.
type system struct {
	matrix
	vars          []model.Var
	contradictory bool
}

func findSystems(m *model.Model) (systems []*system) {
	r := readCongruences(m)
	left := statedEffort
	for _, modulus := range r.moduli() {
		systems = append(systems, eliminate(m, r.modulo(modulus), modulus, &left)...)
	}
	terms := 2 * (len(r.stated) + len(r.parities))
	for _, l := range r.equations {
		terms += len(l.Terms)
	}
	for _, prime := range idlePrimes {
		left = idleEffort
		if terms > mostIdleTerms {
			break
		}
		found := eliminate(m, r.allModulo(prime), prime, &left)
		systems = append(systems, slices.DeleteFunc(found, func(y *system) bool { return !y.contradictory })...)
	}
	return systems
}

// eliminate returns a system for each set of sums that cycles hold together, as far as the effort goes.
func eliminate(m *model.Model, sums []*model.Linear, modulus int64, left *effort) (systems []*system) {
	if len(sums) < 2 {
		return nil
	}
	reduced := make([]*model.Linear, len(sums))
	for i, l := range sums {
		reduced[i] = &model.Linear{Constant: arith.Mod(l.Constant, modulus)}
		for _, t := range l.Terms {
			if coef := arith.Mod(t.Coef, modulus); coef != 0 {
				reduced[i].Terms = append(reduced[i].Terms, model.Term{Coef: coef, Var: t.Var})
			}
		}
	}
	for _, part := range tangles(reduced, len(m.Variables)) {
		if y := newSystem(m, part, modulus, left); y != nil {
			systems = append(systems, y)
		}
	}
	return systems
}

// tangles returns the components of the sums that are left when those are peeled off that meet the others
// in one variable. Such a sum propagates as well by itself, unless it has no other variable to give way.
func tangles(sums []*model.Linear, variables int) (parts [][]*model.Linear) {
	// uses counts the sums of a variable, and last is the exclusive or of their positions.
	uses, last := make([]int32, variables), make([]int, variables)
	var queue []int
	for i, l := range sums {
		queue = append(queue, i)
		for _, t := range l.Terms {
			uses[t.Var]++
			last[t.Var] ^= i
		}
	}
	shared := make([]int, len(sums))
	for i, l := range sums {
		for _, t := range l.Terms {
			shared[i] += int(arith.Bit(uses[t.Var] > 1))
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		i := queue[0]
		if sums[i] == nil || shared[i] > 1 || shared[i] == 1 && len(sums[i].Terms) == 1 {
			continue
		}
		for _, t := range sums[i].Terms {
			uses[t.Var]--
			last[t.Var] ^= i
			if uses[t.Var] == 1 {
				shared[last[t.Var]]--
				queue = append(queue, last[t.Var])
			}
		}
		sums[i] = nil
	}
	return components(slices.DeleteFunc(sums, func(l *model.Linear) bool { return l == nil }), variables)
}

func components(sums []*model.Linear, variables int) (parts [][]*model.Linear) {
	groups := newUnion(variables)
	for _, l := range sums {
		for _, t := range l.Terms {
			groups.join(t.Var, l.Terms[0].Var)
		}
	}
	positions := map[model.Var]int{}
	for _, l := range sums {
		root := groups.find(l.Terms[0].Var)
		if _, known := positions[root]; !known {
			positions[root] = len(parts)
			parts = append(parts, nil)
		}
		parts[positions[root]] = append(parts[positions[root]], l)
	}
	return parts
}

// newSystem returns nil if the sums take more effort than is left, or say little of the modeller's variables.
func newSystem(m *model.Model, sums []*model.Linear, modulus int64, left *effort) *system {
	y := &system{matrix: matrix{modulus: modulus, prime: arith.Factors(modulus)[0]}}
	for _, l := range sums {
		for _, t := range l.Terms {
			y.vars = append(y.vars, t.Var)
		}
	}
	slices.Sort(y.vars)
	y.vars = slices.Compact(y.vars)
	rows, columns := int64(len(sums)), int64(len(y.vars))
	bytes := (rows+columns)*columns/8 + 4*rows*columns*arith.Bit(modulus > 2)
	if bytes > left.bytes || left.ticks <= 0 {
		return nil
	}
	left.bytes -= bytes
	y.fill(sums)
	// A variable that only names a sum is eliminated, and its equation dropped.
	sumsOnly, all := newBitset(len(y.vars)), newBitset(len(y.vars))
	for column, v := range y.vars {
		sumsOnly.put(column, m.Variables[v].Introduced && m.Domain(v).Size() > modulus)
		all.put(column, true)
	}
	for _, among := range [...]bitset{sumsOnly, all} {
		for i := range y.equations {
			if e := &y.equations[i]; e.basic == noColumn && y.ticks <= left.ticks {
				y.rebase(e, among)
			}
		}
	}
	left.ticks -= y.ticks
	y.equations = slices.DeleteFunc(y.equations, func(e equation) bool {
		isEmpty := e.support.countAnd(all, 1) == 0
		y.contradictory = y.contradictory || isEmpty && e.constant != 0
		return isEmpty || e.basic != noColumn && sumsOnly.has(e.basic)
	})
	if !y.contradictory && (left.ticks < 0 || int64(len(y.equations)) < leastEquations) {
		return nil
	}
	y.dropUnused()
	return y
}

func (y *system) newEquation(constant int64) equation {
	e := equation{support: newBitset(len(y.vars)), constant: constant, basic: noColumn}
	if y.modulus > 2 {
		e.coefs = make([]uint32, len(y.vars))
	}
	return e
}

func (y *system) fill(sums []*model.Linear) {
	for _, l := range sums {
		e := y.newEquation(l.Constant)
		for _, t := range l.Terms {
			column, _ := slices.BinarySearch(y.vars, t.Var)
			e.set(column, (e.coef(column)+t.Coef)%y.modulus)
		}
		y.equations = append(y.equations, e)
	}
}

// dropUnused keeps the columns that are in an equation.
func (y *system) dropUnused() {
	used := newBitset(len(y.vars))
	for _, e := range y.equations {
		for i, word := range e.support {
			used[i] |= word
		}
	}
	renamed := make([]int, len(y.vars))
	var kept []model.Var
	for column := range used.and(used) {
		renamed[column] = len(kept)
		kept = append(kept, y.vars[column])
	}
	y.vars = kept
	for i, old := range y.equations {
		e := y.newEquation(old.constant)
		for column := range old.support.and(used) {
			e.set(renamed[column], old.coef(column))
		}
		if old.basic != noColumn {
			e.basic = renamed[old.basic]
		}
		y.equations[i] = e
	}
}
