package simplex_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

const tolerance = 1e-3

type row struct {
	entries      []simplex.Entry
	lower, upper float64
}

// program is a random problem, kept beside the solver's copy of it.
type program struct {
	*simplex.Problem
	random  *rand.Rand
	columns []simplex.Column
	rows    []row
	inside  []float64 // a point that the rows admit
}

func newProgram(seed uint64, width, height int) *program {
	p := &program{random: rand.New(rand.NewPCG(seed, 0))}
	for range width {
		c := simplex.Column{Cost: p.between(-5, 5), Lower: p.between(-3, 0), Upper: p.between(1, 4)}
		p.columns, p.inside = append(p.columns, c), append(p.inside, p.between(0, 1))
	}
	for range height {
		p.rows = append(p.rows, p.newRow())
	}
	return p.load()
}

// load gives the solver its copy.
func (p *program) load() *program {
	var entries [][]simplex.Entry
	for _, r := range p.rows {
		entries = append(entries, r.entries)
	}
	for j, scale := range simplex.Scales(len(p.columns), entries) {
		p.columns[j].Scale = scale
	}
	p.Problem = simplex.New(p.columns)
	for _, r := range p.rows {
		p.AddRow(r.entries, r.lower, r.upper)
	}
	return p
}

func (p *program) between(lo, hi int) float64 { return float64(lo + p.random.IntN(hi-lo+1)) }

func (p *program) newRow() row {
	var r row
	var at float64
	for _, j := range p.random.Perm(len(p.columns))[:min(len(p.columns), 2+p.random.IntN(4))] {
		value := math.Copysign(p.between(1, 3)*math.Pow(10, p.between(0, 1)), p.between(-1, 0))
		r.entries, at = append(r.entries, simplex.Entry{Index: int32(j), Value: value}), at+value*p.inside[j]
	}
	r.lower, r.upper = at-p.between(0, 2)*20, at+p.between(0, 2)
	return r
}

// change moves a bound, adds a row or removes some.
func (p *program) change() {
	switch j := p.random.IntN(len(p.columns)); p.random.IntN(6) {
	case 0:
		r := p.newRow()
		p.rows = append(p.rows, r)
		p.AddRow(r.entries, r.lower, r.upper)
	case 1:
		doomed := make([]bool, len(p.rows))
		if i := p.random.IntN(len(p.rows)); len(p.rows) > 1 {
			doomed[i], p.rows = true, slices.Delete(p.rows, i, i+1)
		}
		p.RemoveRows(doomed)
	default:
		c := &p.columns[j]
		c.Lower = p.between(-3, 1)
		c.Upper = c.Lower + p.between(0, 6)
		p.SetBounds(int32(j), c.Lower, c.Upper)
	}
}

// lagrangian returns the lower bound that multipliers give to weight times the cost.
func (p *program) lagrangian(multipliers []simplex.Entry, weight float64) (bound float64) {
	reduced := make([]float64, len(p.columns))
	for _, m := range multipliers {
		r := p.rows[m.Index]
		bound -= max(m.Value*r.lower, m.Value*r.upper)
		for _, e := range r.entries {
			reduced[e.Index] += m.Value * e.Value
		}
	}
	for j, c := range p.columns {
		d := reduced[j] + weight*c.Cost
		bound += min(d*c.Lower, d*c.Upper)
	}
	return bound
}

// certify solves, and holds the answer against its own proof.
func (p *program) certify(t *testing.T) simplex.Status {
	t.Helper()
	status := p.Solve(math.Inf(1), 1<<30)
	if status == simplex.Infeasible {
		if bound := p.lagrangian(p.Ray(), 0); bound <= 0 {
			t.Fatalf("the ray proves %g > 0", bound)
		}
		return status
	}
	if bound := p.lagrangian(p.Duals(), 1); status != simplex.Optimal || math.Abs(bound-p.Objective()) > tolerance*(1+math.Abs(bound)/10) {
		t.Fatalf("status %d with cost %g and dual bound %g", status, p.Objective(), bound)
	}
	for j, c := range p.columns {
		if x := p.Value(int32(j)); x < c.Lower-tolerance || x > c.Upper+tolerance {
			t.Fatalf("column %d is %g, outside %v", j, x, c)
		}
	}
	for i, r := range p.rows {
		var sum float64
		for _, e := range r.entries {
			sum += e.Value * p.Value(e.Index)
		}
		if sum < r.lower-tolerance || sum > r.upper+tolerance || math.Abs(sum-p.Activity(int32(i))) > tolerance {
			t.Fatalf("row %v is %g, and reported as %g", r, sum, p.Activity(int32(i)))
		}
	}
	return status
}

// reference solves with gonum, over columns shifted to start at 0 and a slack for each inequality.
func (p *program) reference() (float64, error) {
	n := len(p.columns)
	m := n + 2*len(p.rows)
	a, b, costs := mat.NewDense(m, n+m, nil), make([]float64, m), make([]float64, n+m)
	var base float64
	for j, c := range p.columns {
		a.Set(j, j, 1)
		b[j], costs[j], base = c.Upper-c.Lower, c.Cost, base+c.Cost*c.Lower
	}
	for i, r := range p.rows {
		i = n + 2*i
		b[i], b[i+1] = r.upper, -r.lower
		for _, e := range r.entries {
			a.Set(i, int(e.Index), e.Value)
			a.Set(i+1, int(e.Index), -e.Value)
			b[i] -= e.Value * p.columns[e.Index].Lower
			b[i+1] += e.Value * p.columns[e.Index].Lower
		}
	}
	for i := range m {
		a.Set(i, n+i, 1)
		b[i] += 1e-8 * (1 + p.random.Float64()) // gonum is not safe on degenerate problems
	}
	cost, _, err := lp.Simplex(costs, a, b, 1e-9, nil)
	return cost + base, err
}

func TestAgreesWithGonum(t *testing.T) {
	for seed := range uint64(100) {
		p := newProgram(seed, 6, 4)
		for range 5 {
			want, err := p.reference()
			if status := p.certify(t); (status == simplex.Infeasible) != errors.Is(err, lp.ErrInfeasible) ||
				err == nil && math.Abs(want-p.Objective()) > tolerance {
				t.Fatalf("seed %d: status %d and cost %g, want %g (%v)", seed, status, p.Objective(), want, err)
			}
			p.change()
		}
	}
}

func TestWarmStartsAreCertified(t *testing.T) {
	seen := map[simplex.Status]int{}
	for seed := range uint64(20) {
		p := newProgram(seed, 150, 130)
		for range 60 {
			seen[p.certify(t)]++
			p.change()
		}
	}
	if seen[simplex.Optimal] < 100 || seen[simplex.Infeasible] < 100 {
		t.Errorf("too few cases of some status: %v", seen)
	}
}

func TestBudgetAndCutoff(t *testing.T) {
	whole, sliced := newProgram(1, 150, 130), newProgram(1, 150, 130)
	whole.certify(t)
	cutoff, pauses := whole.Objective()-1, 0
	for sliced.Solve(cutoff, 1000) == simplex.Unfinished {
		pauses++
	}
	if bound := sliced.lagrangian(sliced.Duals(), 1); pauses == 0 || bound < cutoff || sliced.Pivots >= whole.Pivots {
		t.Errorf("bound %g for cutoff %g after %d pauses and %d of %d pivots", bound, cutoff, pauses, sliced.Pivots, whole.Pivots)
	}
}

func TestAProbeIsASolveThatLeavesNoTrace(t *testing.T) {
	const cutoff = 1e9
	for seed := range uint64(20) {
		p, twin := newProgram(seed, 60, 50), newProgram(seed, 60, 50)
		p.certify(t)
		before := p.Objective()
		for j, c := range p.columns {
			got := p.Probe(int32(j), c.Upper, c.Upper, cutoff, 1000)
			twin.SetBounds(int32(j), c.Upper, c.Upper)
			want := cutoff
			if twin.Solve(cutoff, 1<<30) == simplex.Optimal {
				want = twin.Objective()
			}
			twin.SetBounds(int32(j), c.Lower, c.Upper)
			if math.Abs(got-want) > 10*tolerance || math.Abs(p.Objective()-before) > tolerance {
				t.Fatalf("seed %d: probed %g, want %g; the cost went from %g to %g", seed, got, want, before, p.Objective())
			}
		}
		p.certify(t)
	}
}

func TestSteadySolvesDoNotAllocate(t *testing.T) {
	p := newProgram(1, 150, 130)
	visit := func() {
		for j, c := range p.columns {
			p.SetBounds(int32(j), c.Upper, c.Upper)
			p.Solve(math.Inf(1), 1<<30)
			p.SetBounds(int32(j), c.Lower, c.Upper)
			p.Solve(math.Inf(1), 1<<30)
			p.Duals()
			p.Probe(int32(j), c.Lower, c.Lower, math.Inf(1), 20)
		}
	}
	visit()
	if allocations := testing.AllocsPerRun(5, visit); allocations > 1 {
		t.Errorf("%g allocations in %d solves", allocations, 3*len(p.columns))
	}
}
