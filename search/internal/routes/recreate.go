package routes

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// A ruin takes about meanRemoved stops, in strings of at most longestString.
	meanRemoved, longestString = 10, 10
	// The first cooling has so many steps for each request, and each is twice as long as the last.
	firstSweeps = 8
	// A cooling goes from the first of these shares of a mean arc to the second.
	startHeat, endHeat = 2, 0.02
)

// recreation is ruin and recreate by string removals (Christiaens and Vanden Berghe, 2020). Until all
// requests are served it keeps in those that have long been absent, and from then on it anneals.
type recreation struct {
	*inserter
	stops    []int32
	near     [][]int32 // by node, once it is asked for
	absences []int     // by request

	best          [][]int32 // nil until all are served
	bestLength    float64
	left, cooling int
}

func newRecreation(p *problem, random *rand.Rand) *recreation {
	return &recreation{
		inserter: newInserter(newPlan(p), random), stops: slices.Concat(p.requests...),
		near: make([][]int32, p.nodes), absences: make([]int, len(p.requests)),
		bestLength: math.Inf(1), cooling: firstSweeps * len(p.requests) / 2,
	}
}

func (s *recreation) step() {
	if s.best != nil && s.left == 0 {
		s.cooling = min(2*s.cooling, math.MaxInt32)
		s.left = s.cooling
	}
	before, missing := s.total(), s.absence()
	s.ruin()
	s.recreate()
	var accepted bool
	if len(s.savedAbsent) > 0 {
		accepted = len(s.absent) < len(s.savedAbsent) || s.absence() <= missing
	} else {
		accepted = len(s.absent) == 0 && s.total() <= before+s.heat()*s.random.ExpFloat64()
		s.left--
	}
	if !accepted {
		s.undo()
	}
	s.commit()
	for _, request := range s.absent {
		s.absences[request]++
	}
	s.keepIfBest()
}

func (s *recreation) keepIfBest() {
	if length := s.total(); len(s.absent) == 0 && length < s.bestLength {
		s.best = s.export(s.best)
		s.bestLength = length
	}
}

func (s *recreation) absence() (sum int) {
	for _, request := range s.absent {
		sum += s.absences[request]
	}
	return sum
}

func (s *recreation) heat() float64 {
	meanArc := math.Abs(math.Mod(s.bestLength, emptyRoutePenalty)) / float64(len(s.stops))
	return meanArc * endHeat * math.Pow(startHeat/endHeat, float64(s.left)/float64(s.cooling))
}

// ruin takes a string out of each of a few routes that pass near a random stop.
func (s *recreation) ruin() {
	used := 1
	for i := range s.routes {
		used += min(len(s.routes[i].stops()), 1)
	}
	longest := min(longestString, 1+len(s.stops)/used)
	strings := 1 + s.random.IntN(4*meanRemoved/(1+longest)-1)
	for _, node := range s.nearest(s.stops[s.random.IntN(len(s.stops))]) {
		i := s.routeOf[s.requestOf[node]]
		if i == none || len(s.routes) > 1 && slices.Contains(s.changed, i) {
			continue
		}
		stops := s.routes[i].stops()
		length := 1 + s.random.IntN(min(longest, len(stops)))
		from := min(max(slices.Index(stops, node)-s.random.IntN(length), 0), len(stops)-length)
		s.remove(i, from, from+length)
		strings--
		if strings == 0 {
			return
		}
	}
}

func (s *recreation) nearest(node int32) []int32 {
	if s.near[node] == nil {
		distance := func(other int32) float64 {
			if other == node {
				return math.Inf(-1)
			}
			return min(s.possibleLength(node, other), s.possibleLength(other, node))
		}
		s.near[node] = slices.Clone(s.stops)
		s.random.Shuffle(len(s.stops), func(i, k int) { s.near[node][i], s.near[node][k] = s.near[node][k], s.near[node][i] })
		slices.SortStableFunc(s.near[node], func(a, b int32) int { return cmp.Compare(distance(a), distance(b)) })
		s.ticks += int64(16 * len(s.stops))
	}
	return s.near[node]
}

func (p *problem) possibleLength(from, to int32) float64 {
	if !p.possible[p.arc(from, to)] {
		return math.Inf(1)
	}
	return p.length(from, to)
}

// recreate inserts the absent requests in random order, or the farthest from the depot or the longest absent first.
func (s *recreation) recreate() {
	absent := s.absent
	s.random.Shuffle(len(absent), func(i, k int) { absent[i], absent[k] = absent[k], absent[i] })
	remoteness := func(request int32) float64 { return s.length(s.vehicles[0].start, s.requests[request][0]) }
	switch s.random.IntN(4) {
	case 0:
		slices.SortFunc(absent, func(a, b int32) int { return cmp.Compare(remoteness(b), remoteness(a)) })
	case 1:
		slices.SortFunc(absent, func(a, b int32) int { return cmp.Compare(s.absences[b], s.absences[a]) })
	}
	s.absent = absent[:0]
	for i, request := range absent {
		if s.insert(request) {
			continue
		}
		s.absent = append(s.absent, request)
		if len(s.savedAbsent) == 0 { // the step is lost
			s.absent = append(s.absent, absent[i+1:]...)
			return
		}
	}
}
