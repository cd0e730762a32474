package lattice

import (
	"math/big"
	"slices"
)

// tableau is the primal simplex method, with Bland's rule and fraction-free pivots. Its variables
// are the rows of a space, and then its coordinates, which are free.
type tableau struct {
	*Solver
	ranges [][2]*big.Int
	// Line i gives basic[i] in terms of the nonbasic variables, and values[i] is its value, both times
	// the positive scale. The nonbasic variables have integer values.
	lines           [][]big.Int
	values, resting []big.Int
	scale           big.Int
	basic, nonbasic []int
}

func (s *Solver) newTableau(p *space) *tableau {
	m, n := len(p.origin), len(p.basis)
	t := &tableau{Solver: s, ranges: p.ranges, lines: make([][]big.Int, m), values: cloneVector(p.origin), resting: make([]big.Int, n)}
	t.scale.SetInt64(1)
	for i := range t.lines {
		t.basic = append(t.basic, i)
		t.lines[i] = make([]big.Int, n)
		for j, vector := range p.basis {
			t.lines[i][j].Set(&vector[i])
		}
	}
	for j := range n {
		t.nonbasic = append(t.nonbasic, m+j)
	}
	s.Ticks += int64(4 * m * n)
	return t
}

// end returns the bound that a variable meets in a direction, 1 or -1, or nil.
func (t *tableau) end(v, direction int) *big.Int {
	if v >= len(t.ranges) {
		return nil
	}
	return t.ranges[v][(direction+1)/2]
}

// scaled returns the value of a variable times the scale.
func (t *tableau) scaled(v int) *big.Int {
	if i := slices.Index(t.basic, v); i >= 0 {
		return &t.values[i]
	}
	return new(big.Int).Mul(&t.resting[slices.Index(t.nonbasic, v)], &t.scale)
}

// isShort reports whether a variable must go further in a direction to reach a value.
func (t *tableau) isShort(v, direction int, goal *big.Int) bool {
	return t.scaled(v).Cmp(t.mul(goal, &t.scale)) == -direction
}

// satisfy brings the rows within their ranges one by one.
func (t *tableau) satisfy() Verdict {
	for v := range t.ranges {
		for _, direction := range [...]int{1, -1} {
			goal := t.end(v, -direction)
			switch {
			case goal == nil || !t.isShort(v, direction, goal):
			case !t.push(v, direction, goal):
				return Unknown
			case t.isShort(v, direction, goal):
				return Infeasible
			}
		}
	}
	return Feasible
}

// rangeOf returns the integers between the extremes of a variable, in a tableau that is satisfied.
func (t *tableau) rangeOf(v int) (ends [2]*big.Int) {
	for side, direction := range [...]int{-1, 1} {
		ends[side] = t.end(v, direction)
		if !t.push(v, direction, ends[side]) {
			continue
		}
		end, rest := new(big.Int).DivMod(t.scaled(v), &t.scale, new(big.Int))
		if side == lower && rest.Sign() != 0 {
			end.Add(end, big.NewInt(1))
		}
		ends[side] = end
	}
	return ends
}

// integerPoint returns the values of the rows, if all are integers.
func (t *tableau) integerPoint() []big.Int {
	var rest big.Int
	for i := range t.values {
		if rest.Rem(&t.values[i], &t.scale).Sign() != 0 {
			return nil
		}
	}
	point := make([]big.Int, len(t.ranges))
	for v := range point {
		point[v].Quo(t.scaled(v), &t.scale)
	}
	return point
}

// push moves a variable as far as it goes, but not past a goal, and keeps each bound that holds.
// It reports false if there is no end to that, or no time.
func (t *tableau) push(v, direction int, goal *big.Int) bool {
	for goal == nil || t.isShort(v, direction, goal) {
		column, way := t.entering(v, direction)
		if column < 0 {
			break
		}
		line, bound := t.leaving(column, way, v, goal)
		if bound == nil || t.Spent() {
			return false
		}
		t.move(line, column, bound)
	}
	return true
}

// entering returns the column of the first variable that can move v on, and which way it goes for that.
func (t *tableau) entering(v, direction int) (column, way int) {
	line := slices.Index(t.basic, v)
	if line < 0 {
		return slices.Index(t.nonbasic, v), direction
	}
	column = -1
	for j, u := range t.nonbasic {
		own := t.lines[line][j].Sign() * direction
		if own == 0 || column >= 0 && u > t.nonbasic[column] {
			continue
		}
		if end := t.end(u, own); end == nil || end.Cmp(&t.resting[j]) != 0 {
			column, way = j, own
		}
	}
	return column, way
}

// leaving returns the first line whose variable meets a bound as a column moves, and that bound.
// The line is negative if the column meets its own. The bound that v meets is the goal.
func (t *tableau) leaving(column, way, v int, goal *big.Int) (line int, bound *big.Int) {
	var room, pace, ownRoom, ownPace, cross big.Int // the column can move by room / pace
	line = -1
	if bound = t.end(t.nonbasic[column], way); bound != nil {
		room.Abs(room.Sub(bound, &t.resting[column]))
		pace.SetInt64(1)
	}
	for i, u := range t.basic {
		direction := t.lines[i][column].Sign() * way
		if direction == 0 {
			continue
		}
		end := t.end(u, direction)
		if u == v {
			end = goal
		}
		if end == nil || ownRoom.Sub(t.mul(end, &t.scale), &t.values[i]).Sign() == -direction {
			continue
		}
		ownRoom.Abs(&ownRoom)
		ownPace.Abs(&t.lines[i][column])
		order := cross.Mul(&ownRoom, &pace).Cmp(t.mul(&room, &ownPace))
		if bound == nil || order < 0 || order == 0 && line >= 0 && u < t.basic[line] {
			line, bound = i, end
			room.Set(&ownRoom)
			pace.Set(&ownPace)
		}
	}
	return line, bound
}

// move takes the variable of a line, or else of the column, to a bound.
func (t *tableau) move(line, column int, bound *big.Int) {
	var step big.Int
	if line < 0 {
		step.Sub(bound, &t.resting[column])
		for i := range t.lines {
			t.values[i].Add(&t.values[i], t.mul(&step, &t.lines[i][column]))
		}
		t.resting[column].Set(bound)
		return
	}
	// Solved for the column's variable, the line says: pivot * it = scale * the line's variable - the rest.
	own := t.lines[line]
	pivot := new(big.Int).Set(&own[column])
	step.Sub(t.mul(bound, &t.scale), &t.values[line])
	for j := range own {
		own[j].Neg(&own[j])
	}
	own[column].Set(&t.scale)
	if pivot.Sign() < 0 {
		pivot.Neg(pivot)
		step.Neg(&step)
		for j := range own {
			own[j].Neg(&own[j])
		}
	}
	var factor big.Int
	for i, other := range t.lines {
		if i == line {
			continue
		}
		factor.Set(&other[column])
		other[column].SetInt64(0)
		for j := range other {
			t.combine(&other[j], pivot, &factor, &own[j])
		}
		t.combine(&t.values[i], pivot, &factor, &step)
	}
	t.values[line].Add(t.mul(&t.resting[column], pivot), &step)
	t.resting[column].Set(bound)
	t.scale.Set(pivot)
	t.basic[line], t.nonbasic[column] = t.nonbasic[column], t.basic[line]
}

// combine sets an entry to (entry * pivot + factor * own) / scale, which leaves no remainder.
func (t *tableau) combine(entry, pivot, factor, own *big.Int) {
	if (factor.Sign() == 0 || own.Sign() == 0) && (entry.Sign() == 0 || pivot.Cmp(&t.scale) == 0) {
		return
	}
	entry.Set(t.mul(entry, pivot))
	entry.Add(entry, t.mul(factor, own))
	entry.Quo(entry, &t.scale)
	t.Ticks += 3
}
