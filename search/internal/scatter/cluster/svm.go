package cluster

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

const (
	// softness is the weight of slack, as a share of the points' variance.
	softness  = 0.01
	tolerance = 1e-5
	maxSteps  = 2000
)

// machine trains support vector machines on one set of points. With squared slack, the soft margin is
// half the distance between the classes' convex hulls once a ridge is added to the kernel, and
// the weights of the two nearest points are the dual solution (Keerthi et al., 2000).
type machine struct {
	kernel  *mat.Dense
	weights []float64 // of the last training; positive for a support vector
	scores  []float64 // each point's product with the normal
	steps   int
}

func newMachine(gram mat.Symmetric) *machine {
	n := gram.SymmetricDim()
	m := &machine{kernel: centred(gram), weights: make([]float64, n), scores: make([]float64, n)}
	ridge := softness*mat.Trace(m.kernel)/float64(n) + 1e-12
	for i := range n {
		m.kernel.Set(i, i, m.kernel.At(i, i)+ridge)
	}
	return m
}

// centred moves the points' mean to the origin.
func centred(gram mat.Symmetric) *mat.Dense {
	k := mat.DenseCopyOf(gram)
	n := gram.SymmetricDim()
	means := make([]float64, n)
	for i := range means {
		means[i] = floats.Sum(k.RawRowView(i)) / float64(n)
	}
	mean := floats.Sum(means) / float64(n)
	k.Apply(func(i, j int, v float64) float64 { return v - means[i] - means[j] + mean }, k)
	return k
}

func sign(side bool) float64 {
	if side {
		return 1
	}
	return -1
}

// margin trains on a labelling with both sides in use. Each step narrows its estimate, so it
// gives up as soon as that is no more than floor.
func (m *machine) margin(sides []bool, floor float64) float64 {
	m.startAtMeans(sides)
	for step := 0; ; step++ {
		var gap float64 // squared
		for i, side := range sides {
			gap += sign(side) * m.weights[i] * m.scores[i]
		}
		m.steps++
		from, to, slope := m.steepestPair(sides)
		if margin := math.Sqrt(max(gap, 0)) / 2; margin <= floor || slope <= tolerance*gap || step == maxSteps {
			return margin
		}
		k := m.kernel
		shift := min(slope/(k.At(from, from)+k.At(to, to)-2*k.At(from, to)), m.weights[from])
		m.weights[from] -= shift
		m.weights[to] += shift
		floats.AddScaled(m.scores, -shift*sign(sides[to]), k.RawRowView(from))
		floats.AddScaled(m.scores, shift*sign(sides[to]), k.RawRowView(to))
	}
}

// startAtMeans makes the normal the difference of the two sides' means.
func (m *machine) startAtMeans(sides []bool) {
	clear(m.scores)
	m.steps += len(sides) / 8
	positive := count(sides)
	for i, side := range sides {
		m.weights[i] = 1 / float64(len(sides)-positive)
		if side {
			m.weights[i] = 1 / float64(positive)
		}
		floats.AddScaled(m.scores, sign(side)*m.weights[i], m.kernel.RawRowView(i))
	}
}

// steepestPair returns the two points of one side between which moving weight helps most.
func (m *machine) steepestPair(sides []bool) (from, to int, slope float64) {
	for _, side := range []bool{false, true} {
		far := 0
		near := 0
		highest := math.Inf(-1)
		lowest := math.Inf(1)
		for i, own := range sides {
			score := sign(side) * m.scores[i]
			if own == side && score > highest && m.weights[i] > 0 {
				far, highest = i, score
			}
			if own == side && score < lowest {
				near, lowest = i, score
			}
		}
		if highest-lowest > slope {
			from = far
			to = near
			slope = highest - lowest
		}
	}
	return from, to, slope
}

func count(sides []bool) (positive int) {
	for _, side := range sides {
		if side {
			positive++
		}
	}
	return positive
}
