package kernel

import "math"

const activityDecay = 0.95

// The positions of a variable that is not in the heap.
const (
	takenOut = -1 // until backtracking frees it
	inactive = -2 // until it is bumped
)

type rank struct {
	position int32 // in the heap
	wasTrue  bool
	loose    bool // only nogoods refer to the literal
}

type ranked struct {
	activity float64
	index    int32
}

// order ranks the variables by their recent part in conflicts (VSIDS), in a binary heap
// that holds at least every unfixed one that has any.
type order struct {
	activities []float64
	ranks      []rank
	heap       []ranked
	bumpBy     float64
	unfixed    Cell // no primary before this one is unfixed
}

func (s *Store) initOrder(size int) {
	s.activities, s.ranks = make([]float64, 0, size), make([]rank, 0, size)
	s.bumpBy = 1
	s.unfixed = s.NewCell(0)
}

func (s *Store) addToOrder() {
	s.activities = push(s.activities, 0)
	s.ranks = push(s.ranks, rank{position: inactive})
}

func (s *Store) resetInOrder(v Var) {
	i := int32(v.Index())
	if position := s.ranks[i].position; position >= 0 {
		s.siftUp(position, ranked{math.Inf(1), i})
		s.popOrder()
	}
	s.activities[i], s.ranks[i].position = 0, inactive
}

func (s *Store) insertInOrder(index int32) {
	s.heap = append(s.heap, ranked{})
	s.siftUp(int32(len(s.heap)-1), ranked{s.activities[index], index})
}

func (s *Store) place(position int32, r ranked) {
	s.heap[position] = r
	s.ranks[r.index].position = position
}

func (s *Store) siftUp(position int32, r ranked) {
	for position > 0 {
		parent := (position - 1) >> 1
		if s.heap[parent].activity >= r.activity {
			break
		}
		s.place(position, s.heap[parent])
		position = parent
	}
	s.place(position, r)
}

func (s *Store) popOrder() {
	s.ranks[s.heap[0].index].position = takenOut
	size := int32(len(s.heap) - 1)
	last := s.heap[size]
	s.heap = s.heap[:size]
	if size == 0 {
		return
	}
	position := int32(0)
	for child := int32(1); child < size; child = 2*position + 1 {
		if child+1 < size && s.heap[child+1].activity > s.heap[child].activity {
			child++
		}
		if s.heap[child].activity <= last.activity {
			break
		}
		s.place(position, s.heap[child])
		position = child
	}
	s.place(position, last)
}

func (s *Store) bump(v Var) { s.Bump(v, 1) }

// Bump raises the activity of v as if it had taken part in so many conflicts just now.
func (s *Store) Bump(v Var, conflicts float64) {
	i := int32(v.Index())
	s.activities[i] += conflicts * s.bumpBy
	if position := s.ranks[i].position; position >= 0 {
		s.siftUp(position, ranked{s.activities[i], i})
	} else if position == inactive {
		s.insertInOrder(i)
	}
}

// bumpTouched credits what the conflict was resolved through. A bound without a literal
// gets one, and its credit, only if it ends up in the nogood.
func (s *Store) bumpTouched() {
	s.Ticks += int64(2 * len(s.touched))
	for _, e := range s.touched {
		v := s.trail[e].v
		if !s.IsBool(v) {
			if v = Var(s.existingLiteral(s.needOf(e))); v == Var(True) {
				continue
			}
		}
		s.bump(v)
	}
}

func (s *Store) decayActivities() {
	const rescale = 1e100
	if s.bumpBy /= activityDecay; s.bumpBy > rescale {
		s.bumpBy /= rescale
		for i := range s.activities {
			s.activities[i] /= rescale
		}
		for i := range s.heap {
			s.heap[i].activity /= rescale
		}
	}
}

// Activity returns how much v took part in recent conflicts, about 1 for each.
func (s *Store) Activity(v Var) float64 { return s.activities[v.Index()] / s.bumpBy }

// FirstUnfixed returns the earliest primary variable with several values. If there is
// none, every variable is fixed.
func (s *Store) FirstUnfixed() (Var, bool) {
	start := s.Load(s.unfixed)
	for i, v := range s.primaries[start:] {
		if !s.Fixed(v.Int()) {
			s.Save(s.unfixed, start+int64(i))
			s.Ticks += int64(i >> 3)
			return v, true
		}
	}
	return 0, false
}

// MostActive returns the unfixed variable, in its positive form, with the highest activity.
// It reports false if no unfixed variable has any.
func (s *Store) MostActive() (Var, bool) {
	for len(s.heap) > 0 {
		if v := Var(2 * s.heap[0].index); !s.Fixed(v.Int()) {
			return v, true
		}
		s.popOrder()
		s.Ticks += 4
	}
	return 0, false
}

// LastValue returns the value that a positive variable had when it was last fixed,
// or else its first lower bound, or 0 if it had none.
func (s *Store) LastValue(v Var) int64 {
	if s.IsBool(v) {
		return bit(s.ranks[v.Index()].wasTrue)
	}
	return s.domainOf(v).last
}
