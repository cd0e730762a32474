package post

import (
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

// tailWork bounds the search for all tails, in visits of each precedence.
const tailWork = 20

// Horizon is a term of the cost, such as a makespan, with the variables that must precede it.
type Horizon struct {
	X kernel.Int
	// Tails has for each such variable v a number with v + tail <= X.
	Tails map[kernel.Var]int64
	// Ends lists for some of them a second variable that comes in between.
	Ends map[kernel.Var][]End
}

// End says that a variable + Length + Tail is within a horizon.
type End struct {
	Length kernel.Var
	Tail   int64
}

// precedence says that from + length + gap precedes some variable. Without a length, that is kernel.True's variable.
type precedence struct {
	from, length kernel.Var
	gap          int64
}

// Horizons follows the recorded precedences back from each term of the cost. It is for a relaxation, at the root.
func (b *Binder) Horizons() []Horizon {
	if b.shared.horizons != nil {
		return b.shared.horizons
	}
	b.shared.horizons = []Horizon{}
	before, count := b.precedences()
	work := tailWork * count
	for _, t := range b.Model.CostSum().Terms {
		x := b.Var(t.Var)
		if t.Coef < 0 {
			x = x.Neg()
		}
		if work > 0 && len(before[x.Var]) > 0 && b.IsModest(x) {
			b.shared.horizons = append(b.shared.horizons, b.walkBack(x, before, &work))
		}
	}
	b.Store.Ticks += int64(4 * (count + tailWork*count - work))
	return b.shared.horizons
}

// precedences reads x + y <= c as that x precedes -y, and a third term as the length between them.
func (b *Binder) precedences() (before map[kernel.Var][]precedence, count int) {
	before = map[kernel.Var][]precedence{}
	for _, row := range b.Linear.Record.Rows {
		if !b.isPrecedence(row) {
			continue
		}
		for k, t := range row.Terms {
			p := precedence{from: row.Terms[(k+1)%len(row.Terms)].X.Var, gap: -row.Bound}
			if len(row.Terms) == 3 {
				p.length = row.Terms[(k+2)%3].X.Var
				before[t.X.Var.Neg()] = append(before[t.X.Var.Neg()], precedence{p.length, p.from, p.gap})
			}
			before[t.X.Var.Neg()] = append(before[t.X.Var.Neg()], p)
			count++
		}
	}
	return before, count
}

// longestTail keeps sums of tails and times far from overflow.
const longestTail = 1 << 40

func (b *Binder) isPrecedence(row linear.Row) bool {
	times := 0
	for _, t := range row.Terms {
		if !b.Store.IsBool(t.X.Var) {
			times++
		}
		if t.Coef != 1 || max(-b.Store.Min(t.X), b.Store.Max(t.X)) > longestTail {
			return false
		}
	}
	return times >= 2 && len(row.Terms) <= 3 && b.Store.IsTrue(row.Guard) && max(row.Bound, -row.Bound) <= longestTail
}

// walkBack finds long paths. Any path gives a true tail, so it may stop early.
func (b *Binder) walkBack(x kernel.Int, before map[kernel.Var][]precedence, work *int) Horizon {
	h := Horizon{x, map[kernel.Var]int64{x.Var: x.Offset}, map[kernel.Var][]End{}}
	waiting := map[kernel.Var]bool{}
	for queue := []kernel.Var{x.Var}; len(queue) > 0 && *work > 0; queue = queue[1:] {
		v := queue[0]
		waiting[v] = false
		for _, p := range before[v] {
			*work--
			tail := h.Tails[v] + p.gap
			if p.length != kernel.Var(kernel.True) {
				h.Ends[p.from] = append(h.Ends[p.from], End{p.length, tail})
				tail += b.Store.Low(p.length)
			}
			if lengthen(h.Tails, p.from, tail) && !waiting[p.from] {
				waiting[p.from] = true
				queue = append(queue, p.from)
			}
		}
	}
	return h
}

// lengthen reports whether a tail is the longest so far.
func lengthen(tails map[kernel.Var]int64, key kernel.Var, tail int64) bool {
	known, is := tails[key]
	if is && tail <= known || max(tail, -tail) > longestTail {
		return false
	}
	tails[key] = tail
	return true
}
