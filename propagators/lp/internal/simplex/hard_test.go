package simplex_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// optimum solves to the true costs, and holds the result against its dual bound to nine digits.
func (p *program) optimum(t *testing.T) float64 {
	t.Helper()
	p.Polishes = true
	p.Polish()
	status := simplex.Unfinished
	for slice := 0; slice < 1<<14 && status == simplex.Unfinished; slice++ {
		status = p.Solve(math.Inf(1), 1<<14)
	}
	if bound := p.lagrangian(p.Duals(), 1); status != simplex.Optimal || !near(bound, p.Objective(), 1e-9) {
		t.Fatalf("status %d with cost %.12g and dual bound %.12g", status, p.Objective(), bound)
	}
	return p.Objective()
}

func near(x, y, share float64) bool { return math.Abs(x-y) <= share*max(1, math.Abs(x)) }

// inOtherUnits returns the same program with each row and column multiplied by up to so many powers of ten.
func (p *program) inOtherUnits(digits float64) *program {
	unit := func() float64 { return math.Pow(10, digits*(2*p.random.Float64()-1)) }
	twin := &program{random: p.random}
	var units []float64
	for _, c := range p.columns {
		u := unit()
		units = append(units, u)
		twin.columns = append(twin.columns, simplex.Column{Cost: c.Cost * u, Lower: c.Lower / u, Upper: c.Upper / u})
	}
	for _, r := range p.rows {
		u, entries := unit(), slices.Clone(r.entries)
		for i, e := range entries {
			entries[i].Value *= u * units[e.Index]
		}
		twin.rows = append(twin.rows, row{entries, r.lower * u, r.upper * u})
	}
	return twin.load()
}

func TestUnitsDoNotChangeTheOptimum(t *testing.T) {
	for seed := range uint64(100) {
		p := newProgram(seed, 120, 100)
		if want, got := p.optimum(t), p.inOtherUnits(4).optimum(t); !near(want, got, 1e-6) {
			t.Fatalf("seed %d: %.10g, want %.10g", seed, got, want)
		}
	}
}

func TestPenaltiesDoNotDrownTheOtherCosts(t *testing.T) {
	for seed := range uint64(50) {
		p := newProgram(seed, 120, 100)
		want := p.optimum(t)
		for i := range 10 {
			excess := simplex.Entry{Index: int32(len(p.columns)), Value: -1}
			p.columns = append(p.columns, simplex.Column{Cost: 1e9, Upper: 100})
			p.rows[i].entries = append(p.rows[i].entries, excess)
		}
		if got := p.load().optimum(t); !near(want, got, 1e-6) {
			t.Fatalf("seed %d: %.10g, want %.10g", seed, got, want)
		}
	}
}

// newAssignment is as degenerate as a program gets: its costs are 0, 1 or 2, half of every basis
// rests on a bound, and its rows are dependent. One assignment costs nothing.
func newAssignment(seed uint64, size, arcs int) *program {
	p := &program{random: rand.New(rand.NewPCG(seed, 0)), rows: slices.Repeat([]row{{nil, 1, 1}}, 2*size)}
	for from, free := range p.random.Perm(size) {
		for arc := range arcs {
			to, cost := free, 0.0
			if arc > 0 {
				to, cost = p.random.IntN(size), p.between(0, 2)
			}
			for _, i := range []int{from, size + to} {
				p.rows[i].entries = append(p.rows[i].entries, simplex.Entry{Index: int32(len(p.columns)), Value: 1})
			}
			p.columns = append(p.columns, simplex.Column{Cost: cost, Upper: 1e4})
		}
	}
	return p.load()
}

func TestDegenerateProgramsDoNotStall(t *testing.T) {
	for seed := range uint64(20) {
		p := newAssignment(seed, 200, 20)
		if cost := p.optimum(t); !near(cost, 0, 1e-9) || p.Pivots > 5*int64(len(p.rows)) {
			t.Fatalf("seed %d: cost %g after %d pivots", seed, cost, p.Pivots)
		}
		p.certify(t)
	}
}

func TestPolishTellsNearTiesApart(t *testing.T) {
	for seed := range uint64(20) {
		p := newAssignment(seed, 60, 10)
		for j := range p.columns {
			p.columns[j].Cost += 1 + 1e-7*p.between(0, 9)
		}
		p.load().optimum(t)
	}
}

func TestWhatIsNoBasisIsRepaired(t *testing.T) {
	for seed := range uint64(100) {
		p := newProgram(seed, 60, 50)
		p.rows = append(p.rows, p.rows[:10]...)
		want := p.load().optimum(t)
		for j := range int32(len(p.columns) + len(p.rows)) {
			p.SetState(j, simplex.State{Nonbasic: p.random.IntN(2) == 0})
		}
		if got := p.optimum(t); !near(want, got, 1e-6) {
			t.Fatalf("seed %d: %.10g, want %.10g", seed, got, want)
		}
	}
}

func TestFixedColumnsComeBackWithTheirCosts(t *testing.T) {
	for seed := range uint64(10) {
		p := newProgram(seed, 150, 100)
		want, original := p.optimum(t), slices.Clone(p.columns)
		for range 5 {
			for _, j := range p.random.Perm(len(p.columns))[:100] {
				p.columns[j].Lower, p.columns[j].Upper = p.inside[j], p.inside[j]
				p.SetBounds(int32(j), p.inside[j], p.inside[j])
				p.certify(t)
			}
			copy(p.columns, original)
			for j, c := range p.columns {
				p.SetBounds(int32(j), c.Lower, c.Upper)
			}
			p.certify(t)
			if !near(want, p.Objective(), tolerance) {
				t.Fatalf("seed %d: %g, want %g", seed, p.Objective(), want)
			}
		}
	}
}

// Independent parts leave every solve sparse, so a pivot costs less than one pass over the variables.
func TestSparseSolvesCostTheirNonzeros(t *testing.T) {
	whole := &program{}
	for seed := range uint64(1000) {
		part := newProgram(seed, 20, 15)
		for _, r := range part.rows {
			for i := range r.entries {
				r.entries[i].Index += int32(len(whole.columns))
			}
		}
		whole.columns = append(whole.columns, part.columns...)
		whole.rows = append(whole.rows, part.rows...)
	}
	whole.load().optimum(t)
	if work := whole.Work() / whole.Pivots; work > int64(len(whole.columns)+len(whole.rows))/2 {
		t.Errorf("a pivot takes %d", work)
	}
}
