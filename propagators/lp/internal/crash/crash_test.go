package crash_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/propagators/lp/internal/crash"
	"github.com/seapearl/seapearl-go/propagators/lp/internal/simplex"
)

// newProgram has short rows, many of them equations, some fixed and free columns, and an optimum.
func newProgram(seed uint64, width, height int) (columns []simplex.Column, rows []crash.Row) {
	random := rand.New(rand.NewPCG(seed, 0))
	between := func(lo, hi int) float64 { return float64(lo + random.IntN(hi-lo+1)) }
	inside := make([]float64, width)
	for j := range inside {
		inside[j] = between(0, 3)
		c := simplex.Column{Cost: between(-5, 5), Lower: inside[j] - between(0, 3), Upper: inside[j] + between(0, 3), Scale: 1}
		switch random.IntN(6) {
		case 0:
			c.Cost, c.Lower, c.Upper = 0, math.Inf(-1), math.Inf(1)
		case 1, 2:
			c.Cost, c.Upper = math.Abs(c.Cost), math.Inf(1)
		}
		columns = append(columns, c)
	}
	for range height {
		var r crash.Row
		for _, j := range random.Perm(width)[:1+random.IntN(4)] {
			value := math.Copysign(between(1, 3), between(-1, 0))
			r.Entries = append(r.Entries, simplex.Entry{Index: int32(j), Value: value})
			r.Lower += value * inside[j]
		}
		r.Upper = r.Lower
		if random.IntN(2) == 0 {
			r.Lower, r.Upper = math.Inf(-1), r.Upper+between(0, 2)
		}
		rows = append(rows, r)
	}
	return columns, rows
}

func solve(t *testing.T, columns []simplex.Column, rows []crash.Row, vertex []simplex.Rest) *simplex.Problem {
	t.Helper()
	const reach = 1e5
	closed := make([]simplex.Column, len(columns))
	for j, c := range columns {
		closed[j] = simplex.Column{Cost: c.Cost, Lower: max(c.Lower, -reach), Upper: min(c.Upper, reach), Scale: 1}
	}
	p := simplex.New(closed)
	for _, r := range rows {
		p.AddRow(r.Entries, max(r.Lower, -100*reach), r.Upper)
	}
	if vertex != nil {
		p.StartAt(vertex)
	}
	p.Polish()
	if status := p.Solve(math.Inf(1), 1<<30); status != simplex.Optimal {
		t.Fatalf("status %d", status)
	}
	return p
}

func TestTheVertexIsNearlyOptimal(t *testing.T) {
	var cold, warm int64
	for seed := range uint64(500) {
		columns, rows := newProgram(seed, 10+int(seed%150), 8+int(seed%150)*2/3)
		vertex := crash.Vertex(columns, rows, func(int64) bool { return true })
		if vertex != nil && len(vertex) != len(columns) {
			t.Fatalf("seed %d: %d nonbasic variables for %d columns", seed, len(vertex), len(columns))
		}
		want, got := solve(t, columns, rows, nil), solve(t, columns, rows, vertex)
		if math.Abs(want.Objective()-got.Objective()) > 1e-6 {
			t.Fatalf("seed %d: cost %g, want %g", seed, got.Objective(), want.Objective())
		}
		cold += want.Pivots
		warm += got.Pivots
	}
	if 5*warm > cold {
		t.Errorf("%d pivots from the vertices, and %d from the slacks", warm, cold)
	}
}

func TestItStopsWhenTold(t *testing.T) {
	columns, rows := newProgram(1, 100, 70)
	if crash.Vertex(columns, rows, func(int64) bool { return false }) != nil {
		t.Error("it went on")
	}
}
