package mixed

import (
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
)

const (
	// narrowest is the relative width from which a range is not split.
	narrowest = 1e-13
	// farthest is where the splitting of an open range ends.
	farthest = 1e100
	// In every other dive, this share of the splits takes a half at random. The LP can lead to the same dead end each time.
	randomHalves = 0.5
)

// centre returns where to split a range. An open one is searched outwards from zero.
func centre(bounds interval.Interval) float64 {
	const vast = 1e9
	near := bounds.Clamp(0)
	switch step := max(1, math.Abs(near)); {
	case bounds.Width() < vast*step:
		return bounds.Middle()
	case near == bounds.Min || near-bounds.Min < narrowest:
		return near + step
	case near == bounds.Max || bounds.Max-near < narrowest:
		return near - step
	}
	return near
}

// split halves the float that is most to blame for the functions' errors, or else the widest that the LP follows.
func (m *searcher) split(point []float64) (kernel.Atom, bool) {
	j, worst := m.culprit(point)
	if j == model.NoColumn {
		j = m.widestTracked()
	}
	if j == model.NoColumn {
		return kernel.Atom{}, false
	}
	n := m.lp.Number(j)
	upper := n.View.AtLeast(interval.Code(centre(n.Bounds(m.store))))
	if m.prefersUpper(j, point[j], worst) {
		return upper, true
	}
	return upper.Not(), true
}

// blame is the sum of the errors of a float's functions, and the worst of those.
type blame struct {
	total, most float64
	worst       model.RealFunction
}

// culprit weighs each float's blame by the share of its range that is left, as floats differ
// in their units. It returns the heaviest with its worst function, or model.NoColumn.
func (m *searcher) culprit(point []float64) (best int32, worst model.RealFunction) {
	best = model.NoColumn
	heaviest := 0.0
	for j, b := range m.blames(point) {
		column := int32(j)
		if b.total == 0 || !m.canSplit(column) {
			continue
		}
		if weight := b.total * m.shareLeft(column, point[j]); weight > heaviest {
			best, heaviest, worst = column, weight, b.worst
		}
	}
	return best, worst
}

func (m *searcher) blames(point []float64) []blame {
	const undefined = 1e30
	blames := make([]blame, len(point))
	for _, f := range m.system.Functions {
		excess := min(f.Error(point, m.Tolerance), undefined)
		if !(excess > functionShare) {
			continue
		}
		for _, j := range slices.Compact([]int32{f.X, f.Y}) {
			b := &blames[j]
			b.total += excess
			if excess > b.most {
				b.most, b.worst = excess, f
			}
		}
	}
	m.store.Ticks += int64(len(point) + 4*len(m.system.Functions))
	return blames
}

// shareLeft counts a first range as no wider than vast times the float's value.
func (m *searcher) shareLeft(j int32, value float64) float64 {
	const vast = 1000
	first := min(m.ranges[j].Width(), vast*(1+math.Abs(value)))
	if left := m.lp.Number(j).Bounds(m.store).Width(); left < first {
		return left / first
	}
	return 1
}

func (m *searcher) canSplit(j int32) bool {
	n := m.lp.Number(j)
	bounds := n.Bounds(m.store)
	at := centre(bounds)
	wide := bounds.Width() > narrowest*max(math.Abs(at), narrowest)
	return wide && !n.Integer && math.Abs(at) < farthest && m.isOpen(n.View.AtLeast(interval.Code(at)))
}

func (m *searcher) widestTracked() int32 {
	best, widest := int32(model.NoColumn), 0.0
	for _, j := range m.lp.Tracked() {
		if width := m.lp.Number(j).Bounds(m.store).Width(); width > widest && m.canSplit(j) {
			best, widest = j, width
		}
	}
	return best
}

// prefersUpper keeps away from a pole of the function, if there is one, and else follows the LP.
func (m *searcher) prefersUpper(j int32, value float64, f model.RealFunction) bool {
	bounds := m.lp.Number(j).Bounds(m.store)
	at := centre(bounds)
	if f.Function != nil && bounds.IsFinite() {
		below := m.isSmooth(f, j, interval.Interval{Min: bounds.Min, Max: at})
		above := m.isSmooth(f, j, interval.Interval{Min: at, Max: bounds.Max})
		if below != above {
			return above
		}
	}
	switch {
	case at != bounds.Middle() && at != 0:
		// In a vast range, the LP's point only tells of the bounds that it has made up.
		return at < 0
	case m.dives%2 == 1 && m.w.Random.Float64() < randomHalves:
		return m.w.Random.IntN(2) == 0
	}
	return value >= at
}

// isSmooth reports whether a function has no steep place while a column is within a range.
func (m *searcher) isSmooth(f model.RealFunction, j int32, within interval.Interval) bool {
	const steep = 1e6
	x, y := m.lp.Number(f.X).Bounds(m.store), m.lp.Number(f.Y).Bounds(m.store)
	if f.X == j {
		x = within
	}
	if f.Y == j {
		y = within
	}
	dx, dy := f.Slopes(x, y)
	return dx.Hull(dy).Abs().Max < steep
}

// splitAsTold follows the model's search on floats.
func (m *searcher) splitAsTold() (kernel.Atom, bool) {
	at := slices.IndexFunc(m.splits(), func(split model.Split) bool {
		bounds := m.lp.Number(split.Column).Bounds(m.store)
		return bounds.IsFinite() && bounds.Width() > max(split.Precision, model.Allowance(m.Tolerance, bounds.Abs().Max))
	})
	if at < 0 {
		return kernel.Atom{}, false
	}
	split := m.system.Splits[at]
	n := m.lp.Number(split.Column)
	upper := n.View.AtLeast(interval.Code(n.Bounds(m.store).Middle()))
	if split.UpperFirst {
		return upper, m.isOpen(upper)
	}
	return upper.Not(), m.isOpen(upper)
}
