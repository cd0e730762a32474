package guided

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/model/presolve"
	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/portfolio"
)

const (
	// A focus gets at least so many times what it takes to set up.
	leastStay = 10
	// shake is how many times less likely an option may be taken to be, which makes each focus another.
	shake = 4
	// missStep is the factor by which a fruitless focus changes the next.
	missStep = 1.3
)

// focus is a search of the model with only the likely options, and those of the best solution.
type focus struct {
	inner     *engine.Board
	scheduler *portfolio.Scheduler
	base      *engine.Incumbent
	stay      int64 // on the inner board's clock
	miss      float64
}

// searchFocus returns the ticks of the inner board's workers.
func (a *arm) searchFocus(ticks int64) (spent int64) {
	if a.inner == nil {
		spent = a.openFocus()
	}
	if !a.inner.Stopped() {
		spent += a.scheduler.Turn(max(ticks-spent, 1))
	}
	if a.inner.Stopped() || a.inner.Elapsed() >= a.stay {
		a.closeFocus()
	}
	return spent
}

func (a *arm) openFocus() int64 {
	before := a.w.Store.Ticks
	a.base = a.board.Best()
	narrower, _ := presolve.Run(context.Background(), a.narrowed(a.forecaster.Forecast(a.w.SnapshotOf(a.base))), presolve.Options{})
	a.inner = a.board.Within(a.board.Model.Narrowed(narrower), func(solution *engine.Incumbent) {
		if solution.Cost < a.board.Cost() {
			a.w.Complete(narrower.Restore(solution.Values))
		}
	})
	w := engine.NewWorker(a.inner, a.w.Random.Uint64())
	w.Complete(narrower.Project(a.base.Values))
	if w.Restart() {
		arms := a.Arms(w)
		slices.SortStableFunc(arms, func(x, y *engine.Arm) int { return cmp.Compare(y.Weight(), x.Weight()) })
		a.scheduler = portfolio.New(a.inner, arms)
	}
	w.Publish()
	a.stay = max(leastStay*(a.w.Store.Ticks-before+w.Store.Ticks), int64(a.Stay*float64(a.board.Elapsed())))
	return w.Store.Ticks
}

// closeFocus widens the next one if this one held nothing, and narrows it if it was too much to search.
func (a *arm) closeFocus() {
	switch {
	case a.inner.Cost() < a.base.Cost:
	case a.inner.Stopped():
		a.miss /= missStep
	default:
		a.miss = min(a.miss*missStep, math.Sqrt(a.Miss))
	}
	a.inner.Close()
	a.inner, a.scheduler = nil, nil
}

// narrowed returns the model without the least likely changes to the solution.
func (a *arm) narrowed(priors []float32) *model.Model {
	dropped, m := a.unlikely(priors), *a.board.Model.Model
	m.Variables = slices.Clone(m.Variables)
	for _, q := range a.forecaster.Questions {
		own := dropped[:len(q.Options)]
		dropped = dropped[len(own):]
		if q.Variable == model.One || !slices.Contains(own, true) {
			continue
		}
		var kept model.IntSet
		for k, option := range q.Options {
			if !own[k] {
				kept = kept.Extend(option.Min, option.Max)
			}
		}
		m.Variables[q.Variable].Domain = m.Domain(q.Variable).Intersect(kept)
	}
	a.w.Store.Ticks += a.board.LoadTicks() / 2
	return &m
}

// unlikely marks options, from the least likely on, up to the share of the expected changes that may be missed.
func (a *arm) unlikely(priors []float32) []bool {
	a.picks = a.picks[:0]
	var changes float64
	first := 0
	for _, q := range a.forecaster.Questions {
		for k, prior := range priors[first:][:len(q.Options)] {
			if k != q.Current {
				changes += float64(prior)
				a.picks = append(a.picks, pick{key: prior / (1 + (shake-1)*a.w.Random.Float32()), option: int32(first + k)})
			}
		}
		first += len(q.Options)
	}
	a.sortPicks()
	dropped, allowance := make([]bool, len(priors)), a.miss*changes
	for _, p := range slices.Backward(a.picks) {
		allowance -= float64(priors[p.option])
		if allowance <= 0 {
			break
		}
		dropped[p.option] = true
	}
	return dropped
}
