package flatzinc

import (
	"cmp"
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

// compareSets compares the sorted lists of the members, a range at a time.
func compareSets(a, b IntSet) int {
	for i := range min(len(a), len(b)) {
		// After the shorter of two ranges, its list either ends or skips a value that the other has.
		switch {
		case a[i].Min != b[i].Min:
			return cmp.Compare(a[i].Min, b[i].Min)
		case a[i].Max < b[i].Max && i == len(a)-1, a[i].Max > b[i].Max && i < len(b)-1:
			return -1
		case a[i].Max != b[i].Max:
			return 1
		}
	}
	return cmp.Compare(len(a), len(b))
}

// combines looks at the ends of each range and just past them, since nothing changes in between.
func combines(operation func(a, b bool) bool) func(Values) bool {
	return func(v Values) bool {
		a, b, result := v.Set(0), v.Set(1), v.Set(2)
		for _, r := range slices.Concat(a, b, result) {
			for _, value := range [...]int64{r.Min, min(r.Max, model.Infinity-1) + 1} {
				if operation(a.Contains(value), b.Contains(value)) != result.Contains(value) {
					return false
				}
			}
		}
		return true
	}
}

func isSetExtreme(extreme func(IntSet) int64) func(Values) bool {
	return func(v Values) bool {
		if set := v.Set(0); len(set) > 0 {
			return v.Int(1) == extreme(set)
		}
		return v.Int(1) == v.Int(2)
	}
}

func isSetElement(v Values) bool {
	index, items := v.Int(0), v.Model.Array(v.Args[1])
	return index >= 1 && index <= int64(len(items)) && slices.Equal(v.Model.SetIn(v.Assignment, items[index-1]), v.Set(2))
}

// rangesOfAll returns those of each set in the first argument, by their least values.
func rangesOfAll(v Values) []Range {
	var ranges []Range
	for _, item := range v.Model.Array(v.Args[0]) {
		ranges = append(ranges, v.Model.SetIn(v.Assignment, item)...)
	}
	slices.SortFunc(ranges, func(a, b Range) int { return cmp.Compare(a.Min, b.Min) })
	return ranges
}

func areDisjoint(sorted []Range) bool {
	for i := 1; i < len(sorted); i++ {
		if sorted[i].Min <= sorted[i-1].Max {
			return false
		}
	}
	return true
}

func isPartition(v Values) bool {
	ranges := rangesOfAll(v)
	return areDisjoint(ranges) && slices.Equal(model.Union(ranges), v.Set(1))
}

// isInSet leaves the set of a variable where it is, since each of its values may have such a constraint.
func isInSet(v Values) bool {
	x := v.Int(0)
	if v.Args[1].Kind == Set {
		return v.Set(1).Contains(x)
	}
	ends := v.Assignment.endsOf(v.Args[1])
	at, isEnd := slices.BinarySearch(ends, x)
	return isEnd || at%2 == 1
}
