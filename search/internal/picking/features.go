package picking

import "math"

// layout must change with the meaning of any feature.
const layout = "picking-1"

// Features describe one variable of one solution. None grows with the size of the instance.
type Features [features]float32

const (
	// What the model says of the variable.
	domainSize = iota
	degree
	// Its value: where that lies in the domain, and whether the array has it on either side.
	valueShare
	isLeast
	likeNeighbours
	// Its part in the cost. See blame.
	evenBlame
	activeBlame
	dearestTerm
	isCritical
	// What has lately become of it.
	age
	fruitless
	// A task's length and the idle times around it, or the rank of a stop's arc and the lengths of both.
	extent
	gapBefore
	gapAfter
	chainLength
	chainShare
	// How it is related to what is freed: a pair for each relation, to all of that and to its first variable.
	related
)

// The relations between variables.
const (
	byConstraint = iota
	byPosition
	byValue
	byChain
	byDistance
	relations
)

const (
	// The first variable of a neighbourhood is marked. The others have their distances from it, and the number freed.
	isFirst = related + 2*relations + iota
	valueDistance
	positionDistance
	freedCount
	// sharesChain says that it is on a route or a resource with the first, and sharesValue that it has its value.
	sharesChain
	sharesValue
	features
)

// magnitude keeps apart numbers of many sizes around 1.
func magnitude(x float64) float32 { return float32(math.Log1p(2*max(x, 0)) / 2) }

// saturated maps the positive numbers into 0..1.
func saturated(x float32) float32 { return x / (1 + x) }

func flag(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}
