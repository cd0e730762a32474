package train

import (
	"context"
	"math"

	"gonum.org/v1/gonum/stat"

	"github.com/seapearl/seapearl-go/search"
)

const (
	// raceShare is the part of the time that is left for the race.
	raceShare = 0.14
	// The race has so many pairs of searches, each so many times as long as those of training.
	racePairs, raceLength = 14, 1.5
	// noticeable is the least factor that is reported as a difference.
	noticeable = 1.1
)

// Verdict is how free search with the weights did against free search without, on the held-back instances.
type Verdict struct {
	// Speedup is the geometric mean over the Pairs of searches, by the wall clock.
	Speedup float64 `json:"speedup"`
	Pairs   int     `json:"pairs"`
	// Clear says that the difference is noticeable, and twice its standard error.
	Clear bool `json:"clear"`
}

// race also drops a tuning that has not paid. That goes by ticks, so that a training can be repeated.
func (t *trainer) race(ctx context.Context) error {
	limited := ctx
	if t.Time > 0 && t.Remote == nil {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, t.Time-t.learningTime())
		defer cancel()
	}
	var instances []search.Instance
	var orders []Order
	for i := range racePairs {
		instance := t.Validation[i%len(t.Validation)]
		order := t.freeOrder(instance, raceLength)
		order.Validation, order.Seed, order.Tuning = true, uint64(i), t.tuning()
		plain := order
		plain.Plain = true
		instances, orders = append(instances, instance, instance), append(orders, plain, order)
	}
	harvests, err := t.carryOut(limited, t.best, instances, orders)
	if err != nil || ctx.Err() != nil {
		return err
	}
	var gains []float64
	var saved float64
	for i := 0; i < len(harvests); i += 2 {
		if pair := []search.Trial{harvests[i].trial, harvests[i+1].trial}; !harvests[i].cut && !harvests[i+1].cut && !(unsolved(pair[0]) && unsolved(pair[1])) {
			wall, ticks := lateness(pair, byWall), lateness(pair, byTicks)
			gains, saved = append(gains, wall[0]-wall[1]), saved+ticks[0]-ticks[1]
		}
	}
	if len(gains) < 2 {
		return nil
	}
	mean, deviation := stat.MeanStdDev(gains, nil)
	certain := math.Abs(mean) > max(math.Log(noticeable), 2*stat.StdErr(deviation, float64(len(gains))))
	t.notes.Race = &Verdict{Speedup: math.Exp(mean), Pairs: len(gains), Clear: certain}
	if saved <= 0 {
		t.tuner = nil
	}
	return nil
}
