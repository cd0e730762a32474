package construct

import (
	"cmp"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// maxHoles is how many free values an item tries in vain before it gives up.
const maxHoles = 64

// taken holds the values in use. Each leads towards the next free one, upwards and downwards.
type taken [2]map[int64]int64

func (t taken) add(value int64) {
	t[0][value] = value + 1
	t[1][value] = value - 1
}

// nextFree returns the first value from the given one on, upwards for side 0, that is not in use.
func (t taken) nextFree(value int64, side int) int64 {
	free := value
	for next, used := t[side][free]; used; next, used = t[side][free] {
		free = next
	}
	for value != free {
		next := t[side][value]
		t[side][value] = free
		value = next
	}
	return free
}

// assignDistinct gives each item the cheapest value that is left. The one whose values end first
// chooses first, which finds a matching if domains are intervals, and then the one with the steepest price.
func (d *draft) assignDistinct(r *model.AllDifferent) {
	used := taken{map[int64]int64{}, map[int64]int64{}}
	var open []model.Int
	for _, x := range r.Items {
		if d.placed[x.Var] {
			used.add(d.values.Of(x))
		} else {
			open = append(open, x)
		}
	}
	slices.SortStableFunc(open, func(x, y model.Int) int {
		return cmp.Or(cmp.Compare(d.reach(x).Max, d.reach(y).Max), cmp.Compare(math.Abs(d.slope(y)), math.Abs(d.slope(x))))
	})
	d.ticks += int64(40 * len(r.Items))
	for _, x := range open {
		value := d.freeValue(x, used)
		d.place(x, value)
		if !r.Except.Contains(value) {
			used.add(d.values.Of(x))
		}
	}
}

func (d *draft) assignInverse(r *model.Inverse) {
	d.assignDistinct(&model.AllDifferent{Items: r.F})
	for i, x := range r.F {
		if j := d.values.Of(x) - r.FirstOfG; 0 <= j && j < int64(len(r.G)) {
			d.place(r.G[j], r.FirstOfF+int64(i))
		}
	}
}

func (d *draft) slope(x model.Int) float64 {
	if x.IsConstant() {
		return 0
	}
	return d.prices.Slopes[x.Var] / float64(x.Scale)
}

// freeValue returns the item's present value if it finds no free one.
func (d *draft) freeValue(x model.Int, used taken) int64 {
	reach := d.reach(x)
	if d.prices.IsListed(x.Var) {
		return d.cheapest(x, reach, func(value int64) bool { return used.nextFree(value, 0) == value })
	}
	value, side, step := reach.Min, 0, int64(1)
	if d.slope(x) < 0 {
		value, side, step = reach.Max, 1, -1
	}
	for range maxHoles {
		value = used.nextFree(value, side)
		if d.allows(x, value) {
			return value
		}
		value += step
	}
	return d.values.Of(x)
}

// cheapest returns the value with the least price among the free ones in a range, or else the present one.
func (d *draft) cheapest(x model.Int, within model.Range, free func(int64) bool) int64 {
	const longestScan = 1 << 20
	price := d.prices.Of(x)
	best, least := d.values.Of(x), math.Inf(1)
	last := min(within.Max, within.Min+longestScan)
	for value := within.Min; value <= last; value++ {
		if own := price(value); own < least && free(value) && d.allows(x, value) {
			best, least = value, own
		}
	}
	d.ticks += last - within.Min
	return best
}
