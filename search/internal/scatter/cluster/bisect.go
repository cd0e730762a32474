package cluster

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// So many principal axes, and about so many pairs of points, give a first labelling.
const axes, pairs = 4, 128

// smallestSide is the balance constraint. Without it the widest margin cuts off one outlier.
func smallestSide(n int) int { return (n + 3) / 4 }

func balanced(sides []bool) bool {
	return min(count(sides), len(sides)-count(sides)) >= smallestSide(len(sides))
}

// bisect looks for the balanced labelling with the widest margin (Xu et al., 2004). That problem
// is not convex, so it climbs from several starts: the best split of k-means, and the widest gap along
// each principal axis.
func (m *machine) bisect() (best []bool, widest float64) {
	starts := [][]bool{m.widestTwoMeans()}
	for _, projection := range m.principalAxes() {
		starts = append(starts, cutAtWidestGap(projection))
	}
	for _, sides := range starts {
		if margin := m.climb(sides); margin > widest || best == nil {
			best, widest = sides, margin
		}
	}
	return best, widest
}

// principalAxes returns the points' coordinates along their main axes, up to scale.
func (m *machine) principalAxes() [][]float64 {
	n := len(m.scores)
	var eigen mat.EigenSym
	if !eigen.Factorize(mat.NewSymDense(n, m.kernel.RawMatrix().Data), true) {
		return [][]float64{mat.Row(nil, 0, m.kernel)}
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	var projections [][]float64
	for i := range min(axes, n-1) {
		projections = append(projections, mat.Col(nil, n-1-i, &vectors))
	}
	return projections
}

// cutAtWidestGap returns the balanced labelling by a threshold that is farthest from any point.
func cutAtWidestGap(projection []float64) []bool {
	n := len(projection)
	sorted, order := slices.Clone(projection), make([]int, n)
	floats.ArgsortStable(sorted, order)
	cut := smallestSide(n)
	for i := cut; i <= n-smallestSide(n); i++ {
		if sorted[i]-sorted[i-1] > sorted[cut]-sorted[cut-1] {
			cut = i
		}
	}
	sides := make([]bool, n)
	for _, i := range order[cut:] {
		sides[i] = true
	}
	return sides
}

// widestTwoMeans runs k-means from many pairs of points, and returns the split with the widest margin.
func (m *machine) widestTwoMeans() (best []bool) {
	n, widest := len(m.scores), -1.0
	for apart := 1; apart <= max(min(n/2, pairs/n), 1); apart++ {
		for a := range n {
			sides := m.twoMeans(a, (a+apart)%n)
			if margin := m.margin(sides, widest); margin > widest {
				best, widest = sides, margin
			}
		}
	}
	return best
}

// twoMeans runs Lloyd's iteration from two points. If its split is not balanced,
// the cut is moved along the line between the means.
func (m *machine) twoMeans(a, b int) []bool {
	k := m.kernel
	sides := make([]bool, len(m.scores))
	next := make([]bool, len(m.scores))
	for i := range next {
		next[i] = k.At(i, a)-k.At(i, b) > (k.At(a, a)-k.At(b, b))/2
	}
	for round := 0; round < 100 && !slices.Equal(sides, next) && count(next)%len(next) != 0; round++ {
		copy(sides, next)
		m.startAtMeans(sides)
		middle := floats.Dot(m.weights, m.scores) / 2
		for i, score := range m.scores {
			next[i] = score > middle
		}
	}
	if balanced(sides) {
		return sides
	}
	return cutAtWidestGap(m.scores)
}

// climb relabels for as long as the margin widens. Only a support vector's label can matter. It
// changes alone, or with one of the other side where the balance demands that.
func (m *machine) climb(sides []bool) float64 {
	widest := m.margin(sides, 0)
	widens := func(points ...int) bool {
		flip(sides, points)
		if balanced(sides) {
			if floor := widest * (1 + 10*tolerance); m.margin(sides, floor) > floor {
				widest = m.margin(sides, 0)
				return true
			}
		}
		flip(sides, points)
		return false
	}
	for improved := true; improved; {
		improved = false
		support := slices.Clone(m.weights)
		for i := 0; i < len(sides) && !improved; i++ {
			if support[i] == 0 {
				continue
			}
			improved = widens(i)
			tight := min(count(sides), len(sides)-count(sides)) == smallestSide(len(sides))
			for j := 0; tight && j < i && !improved; j++ {
				improved = support[j] > 0 && sides[j] != sides[i] && widens(i, j)
			}
		}
	}
	return widest
}

func flip(sides []bool, points []int) {
	for _, i := range points {
		sides[i] = !sides[i]
	}
}
