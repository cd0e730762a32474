// Package picking learns which variables a better solution changes. Neighbourhood search frees
// those, and local search moves them. See docs/learning.md.
package picking

import (
	"math"
	"math/rand/v2"
)

const (
	hidden = 12
	// A unit has a weight for each feature, a bias and a weight in the score.
	unitSize     = features + 2
	bias, output = features, features + 1
	// scoreTicks is what one score costs, with putting its features together.
	scoreTicks = 20
	// maxScore keeps any variable within reach, whatever the network says.
	maxScore = 8
)

// Network scores a variable: the logarithm of how much likelier than others it is to change.
// It has one hidden layer, as it runs for every candidate of every neighbourhood.
type Network struct {
	// Layout names the features. A network for other ones is not used.
	Layout string    `json:"layout"`
	Units  []float32 `json:"units"`
}

// IsUsable reports whether there is a network, and it is for these features.
func (n *Network) IsUsable() bool {
	return n != nil && n.Layout == layout && len(n.Units) == hidden*unitSize
}

// NewNetwork returns one with random weights.
func NewNetwork(random *rand.Rand) *Network {
	n := &Network{Layout: layout, Units: make([]float32, hidden*unitSize)}
	for i := range n.Units {
		n.Units[i] = float32(random.NormFloat64() / math.Sqrt(features))
	}
	return n
}

func unitOf(units []float32, k int) *[unitSize]float32 {
	return (*[unitSize]float32)(units[k*unitSize:])
}

// activation keeps four sums, so that no addition waits for the last.
func activation(unit *[unitSize]float32, f *Features) float32 {
	var a, b, c, d float32
	for i := 0; i < features-3; i += 4 {
		a += unit[i] * f[i]
		b += unit[i+1] * f[i+1]
		c += unit[i+2] * f[i+2]
		d += unit[i+3] * f[i+3]
	}
	if sum := a + b + c + d + unit[bias]; sum > 0 {
		return sum
	}
	return 0
}

func (n *Network) score(f *Features) float64 {
	var sum float32
	for k := range hidden {
		unit := unitOf(n.Units, k)
		sum += unit[output] * activation(unit, f)
	}
	return float64(sum)
}

// boundedScore is finite even for a damaged network.
func (n *Network) boundedScore(f *Features) float64 {
	if score := n.score(f); score > -maxScore {
		return min(score, maxScore)
	}
	return -maxScore
}
