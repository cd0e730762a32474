package cluster

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func gramOf(points [][]float64) *mat.SymDense {
	var gram mat.SymDense
	gram.SymOuterK(1, mat.NewDense(len(points), len(points[0]), slices.Concat(points...)))
	return &gram
}

// blobs returns size points around each of k corners of a simplex, and the clusters that they form.
func blobs(random *rand.Rand, k, size, dimensions int, apart float64) (points [][]float64, planted [][]int) {
	planted = make([][]int, k)
	for i := range k * size {
		point := make([]float64, dimensions)
		for d := range point {
			point[d] = random.NormFloat64()
		}
		point[i%k] += apart
		points, planted[i%k] = append(points, point), append(planted[i%k], i)
	}
	return points, planted
}

func sorted(clusters [][]int) [][]int {
	return slices.SortedFunc(slices.Values(clusters), slices.Compare)
}

// lloyd is k-means for two clusters on the points themselves, from the given two.
func lloyd(points [][]float64, a, b int) (sides []bool, inertia float64) {
	means := [2][]float64{slices.Clone(points[a]), slices.Clone(points[b])}
	sides = make([]bool, len(points))
	for range 30 {
		inertia = 0
		var members [2][][]float64
		for i, p := range points {
			own := 0
			sides[i] = floats.Distance(p, means[1], 2) < floats.Distance(p, means[0], 2)
			if sides[i] {
				own = 1
			}
			members[own] = append(members[own], p)
			inertia += math.Pow(floats.Distance(p, means[own], 2), 2)
		}
		for own, mean := range means {
			clear(mean)
			for _, p := range members[own] {
				floats.AddScaled(mean, 1/float64(len(members[own])), p)
			}
		}
	}
	return sides, inertia
}

func kMeans(points [][]float64) (best []bool) {
	least := math.Inf(1)
	for i := 1; i < len(points); i++ {
		if sides, inertia := lloyd(points, i-1, i); inertia < least {
			best, least = sides, inertia
		}
	}
	return best
}

func TestMarginIsHalfTheGap(t *testing.T) {
	// The nearest points of the hulls are (0, 0) and the middle of the far edge.
	points := [][]float64{{0, 0}, {-1, 1}, {-1, -1}, {6, 2}, {6, -2}, {7, 0}}
	if margin := newMachine(gramOf(points)).margin([]bool{false, false, false, true, true, true}, 0); math.Abs(margin-3) > 0.03 {
		t.Errorf("margin %v, want 3 and a little slack", margin)
	}
}

func TestPlantedClustersAreRecovered(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		points, planted := blobs(random, 2+int(seed%4), 12, 8, 12)
		if got := sorted(Find(gramOf(points), 2, 8).Clusters); !reflect.DeepEqual(got, planted) {
			t.Errorf("seed %d: got %v, want %v", seed, got, planted)
		}
	}
}

func TestParallelBarsAreSplitWhereKMeansCutsAcross(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	var points [][]float64
	planted := make([][]int, 2)
	for i := range 40 {
		points = append(points, []float64{float64(i) / 2, 4*float64(i%2) + random.Float64()})
		planted[i%2] = append(planted[i%2], i)
	}
	found := Find(gramOf(points), 2, 2)
	rival := newMachine(gramOf(points)).margin(kMeans(points), 0)
	if !reflect.DeepEqual(sorted(found.Clusters), planted) || found.Margin < 2*rival {
		t.Errorf("got %v with the margin %v; that of k-means is %v", found.Clusters, found.Margin, rival)
	}
}

func TestMarginIsAtLeastThatOfKMeans(t *testing.T) {
	compared := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		points, _ := blobs(random, 2+int(seed%3), 8, 4+random.IntN(20), 6*random.Float64())
		found, rival := Find(gramOf(points), 2, 2), kMeans(points)
		if min(len(found.Clusters[0]), len(found.Clusters[1])) < len(points)/4 {
			t.Errorf("seed %d: %v is not balanced", seed, found.Clusters)
		}
		if !balanced(rival) {
			continue
		}
		compared++
		if margin := newMachine(gramOf(points)).margin(rival, 0); found.Margin < margin*(1-1e-3) {
			t.Errorf("seed %d: margin %v, below the %v of k-means", seed, found.Margin, margin)
		}
	}
	if compared < 80 {
		t.Errorf("only %d splits of k-means were balanced", compared)
	}
}

func TestEqualPointsStayTogether(t *testing.T) {
	for n := 1; n < 9; n++ {
		gram := gramOf(slices.Repeat([][]float64{{1, 2}}, n))
		if found := Find(gram, 2, 4); len(found.Clusters) != 1 {
			t.Errorf("%d equal points make %v", n, found.Clusters)
		}
	}
}
