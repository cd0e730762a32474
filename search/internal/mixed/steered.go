package mixed

import (
	"math"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/lp/branching"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Steered makes the dives of a model that sets variables anew at each restart. Its caller opens
// the first level and assumes the integers there.
type Steered struct {
	m *searcher
	// values has one for each of the system's Resets, or NaN while that has none.
	values []float64
}

// NewSteered needs a store at the root's fixpoint.
func NewSteered(w *engine.Worker, plan *branch.Plan, tolerance float64) *Steered {
	m := newSearcher(w, plan, Options{Tolerance: tolerance, Fixed: true})
	m.follows = true
	m.style = branching.Nearest
	values := make([]float64, len(m.system.Resets))
	for i := range values {
		values[i] = math.NaN()
	}
	return &Steered{m, values}
}

// Restart returns to the root, and reports false when the run is over.
func (d *Steered) Restart() bool { return d.m.restart() }

// SetFloats assumes the floats of a restart, and reports false if that fails at once.
func (d *Steered) SetFloats() bool {
	m := d.m
	for i, reset := range m.system.Resets {
		if reset.Kind == model.ToUniform {
			share := m.w.Random.Float64()
			d.values[i] = reset.Range.Clamp((1-share)*reset.Range.Min + share*reset.Range.Max)
		}
		if !math.IsNaN(d.values[i]) && !d.set(reset.Column, d.values[i]) {
			return false
		}
	}
	d.noteFixed()
	return true
}

func (d *Steered) set(column int32, value float64) bool {
	n, code := d.m.lp.Number(column), interval.Code(value)
	if n.Integer {
		whole := math.Round(value)
		if math.Abs(whole-value) > d.m.Tolerance || whole != n.Bounds(d.m.store).Clamp(whole) {
			return false
		}
		code = int64(whole)
	}
	return d.m.w.Impose(n.View.AtLeast(code)) && d.m.w.Impose(n.View.AtMost(code))
}

// noteFixed keeps the last values that a restart settles by itself, such as a falling temperature,
// since its dive may find no solution.
func (d *Steered) noteFixed() {
	m := d.m
	for i, reset := range m.system.Resets {
		if reset.Kind != model.ToLast {
			continue
		}
		bounds := m.lp.Number(reset.Of).Bounds(m.store)
		if middle := centre(bounds); bounds.Width() <= model.Allowance(m.Tolerance, math.Abs(middle)) {
			d.values[i] = middle
		}
	}
}

// Dive searches below the first level. It calls onSolution while the store holds a solution, and hands that in.
func (d *Steered) Dive(conflicts int64, onSolution func()) engine.Outcome {
	m := d.m
	m.onSolution = func(point []float64) {
		for i, reset := range m.system.Resets {
			if reset.Kind != model.ToUniform {
				d.values[i] = point[reset.Of]
			}
		}
		onSolution()
	}
	switch m.dive(1, m.w.Conflicts(conflicts)) {
	case solved:
		return engine.Solved
	case exhausted:
		return engine.Failed
	default:
		return engine.Paused
	}
}
