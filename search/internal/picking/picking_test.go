package picking

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/structure"
)

// wishes has a row of variables, each of which costs 1 unless it is 0. It returns their solution for given values.
func wishes(t *testing.T, n int) (m *structure.Structure, vars []model.Var, solution func(values []int64) model.Assignment) {
	t.Helper()
	b := model.NewBuilder()
	var cost model.Expr
	for _, x := range b.Ints("x", n, 0, 3) {
		cost = cost.Plus(x)
	}
	total := b.Int("total", 0, int64(3*n))
	b.Require(total.Eq(cost))
	b.Minimize(total)
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	m = structure.Of(compiled.Model)
	for _, term := range m.CostSum().Terms {
		vars = append(vars, term.Var)
	}
	slices.Sort(vars)
	return m, vars, func(values []int64) model.Assignment {
		all := make(model.Assignment, len(m.Variables))
		all[model.One] = 1
		for i, v := range vars {
			all[v] = values[i]
		}
		return all
	}
}

// blemished is all 0 but for a stretch of three.
func blemished(n, from int) []int64 {
	values := make([]int64, n)
	copy(values[from:], []int64{2, 1, 3})
	return values
}

func TestNeighbourhoodsLearnToFreeWhatBetterSolutionsChange(t *testing.T) {
	const n = 60
	m, vars, solution := wishes(t, n)
	random, log := rand.New(rand.NewPCG(1, 0)), &Log{}
	teacher := OfVariables(m, vars, Source{Log: log}, random)
	for range 100 {
		teacher.Look(solution(blemished(n, random.IntN(n-2))), 0)
		teacher.Look(solution(make([]int64, n)), 1)
	}
	learner := NewLearner(nil, 1)
	learner.Learn(log.Contrasts)
	hits := 0
	for from := range n - 2 {
		p, free := OfVariables(m, vars, Source{Network: learner.Network()}, random), make([]bool, n)
		p.Look(solution(blemished(n, from)), 0)
		p.Pick(6, free)
		if !slices.Contains(free[from:from+3], false) {
			hits++
		}
	}
	if hits < n/2 {
		t.Errorf("%d of %d neighbourhoods hold all that must change", hits, n-2)
	}
}

func TestMovesLearnToDrawWhatGains(t *testing.T) {
	const n, draws = 30, 10_000
	m, vars, solution := wishes(t, n)
	random, log, values := rand.New(rand.NewPCG(1, 0)), &Log{}, solution(blemished(n, 7))
	gains := func(source Source) (count int) {
		p := NewMoves(m, vars, source, random)
		for range draws {
			gained := values[p.Draw(values)] > 0
			p.Record(100, gained)
			if gained {
				count++
			}
		}
		return count
	}
	even, learner := gains(Source{Log: log}), NewLearner(nil, 1)
	learner.Learn(log.Contrasts)
	if learned := gains(Source{Network: learner.Network()}); learned < 5*even || learned > draws*(1-evenShare/2) {
		t.Errorf("%d of %d draws gain, and %d without the network", learned, draws, even)
	}
}

func TestADamagedNetworkStillPicksAsManyAsAsked(t *testing.T) {
	const n = 20
	m, vars, solution := wishes(t, n)
	for _, weight := range []float32{0, math.MaxFloat32, -math.MaxFloat32} {
		network := &Network{Layout: layout, Units: slices.Repeat([]float32{weight}, hidden*unitSize)}
		p := OfVariables(m, vars, Source{Network: network}, rand.New(rand.NewPCG(1, 0)))
		p.Look(solution(blemished(n, 0)), 0)
		for _, count := range []int{1, 7, n} {
			free := make([]bool, n)
			p.Pick(count, free)
			if got := len(slices.DeleteFunc(free, func(is bool) bool { return !is })); got != count {
				t.Errorf("weights of %g free %d, want %d", weight, got, count)
			}
		}
	}
}

func TestANetworkForOtherFeaturesIsNotUsed(t *testing.T) {
	units := NewNetwork(rand.New(rand.NewPCG(1, 0))).Units
	for _, network := range []*Network{nil, {Layout: "other", Units: units}, {Layout: layout, Units: units[1:]}} {
		if network.IsUsable() || NewLearner(network, 1).Network() != nil {
			t.Errorf("%v is used", network)
		}
	}
}

func TestOnlyTheCriticalPathIsUnderPressure(t *testing.T) {
	b := model.NewBuilder()
	starts, end := b.Ints("start", 3, 0, 100), b.Int("end", 0, 100)
	b.Require(starts[0].Plus(model.Const(5)).Le(starts[1]))
	b.Require(starts[1].Plus(model.Const(5)).Le(end))
	b.Require(starts[2].Plus(model.Const(5)).Le(end))
	b.Minimize(end)
	compiled, err := b.Compile()
	if err != nil {
		t.Fatal(err)
	}
	p := newPressure(structure.Of(compiled.Model))
	p.spread(model.Assignment{1, 0, 5, 2, 10}, nil)
	if got := []bool{p.isOn(1), p.isOn(2), p.isOn(3)}; !slices.Equal(got, []bool{true, true, false}) {
		t.Errorf("the pressure is on %v", got)
	}
}

func TestUnusedWeightsDoNotBecomeSubnormal(t *testing.T) {
	const leastNormal = 0x1p-126
	learner := NewLearner(nil, 1)
	learner.Learn(slices.Repeat([]Contrast{{Changed: Features{1}}}, 8000))
	for i, weight := range learner.Network().Units {
		if weight != 0 && math.Abs(float64(weight)) < leastNormal {
			t.Fatalf("weight %d is %g", i, weight)
		}
	}
}
