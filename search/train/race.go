package train

import (
	"context"
	"math"
	"slices"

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
	// A verdict needs fewestPairs. From there on, so many standard errors are about 95% certain.
	fewestPairs, standardErrors = 6, 2.5
)

// Verdict is how free search with the weights did against free search without, on the held-back instances.
type Verdict struct {
	// Speedup is the geometric mean over the Pairs of searches, by the wall clock.
	Speedup float64 `json:"speedup"`
	Pairs   int     `json:"pairs"`
	// Clear says that the difference is noticeable, and hardly chance.
	Clear bool `json:"clear"`
	// Dropped says that the tuning lost, and is not in the checkpoint.
	Dropped bool `json:"dropped"`
}

// race drops a new tuning that has not paid, and a resumed one that has clearly lost.
func (t *trainer) race(ctx context.Context) error {
	limited := ctx
	if t.Time > 0 && t.Remote == nil {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, t.Time-t.learningTime())
		defer cancel()
	}
	var instances []search.Instance
	var orders []Order
	tuning := t.tuning()
	for i := range racePairs {
		instance := t.Validation[i%len(t.Validation)]
		order := t.freeOrder(instance, raceLength)
		order.Validation = true
		order.Seed = uint64(i)
		order.Tuning = tuning
		plain := order
		plain.Plain = true
		instances = append(instances, instance, instance)
		orders = append(orders, plain, order)
	}
	harvests, err := t.carryOut(limited, t.best, instances, orders)
	if err != nil || ctx.Err() != nil {
		return err
	}
	var byClock, byWork []float64
	for i := 0; i < len(harvests); i += 2 {
		pair := []search.Trial{harvests[i].trial, harvests[i+1].trial}
		if !harvests[i].cut && !harvests[i+1].cut && slices.ContainsFunc(pair, answered) {
			wall, ticks := lateness(pair, byWall), lateness(pair, byTicks)
			byClock = append(byClock, wall[0]-wall[1])
			byWork = append(byWork, ticks[0]-ticks[1])
		}
	}
	if len(byClock) < fewestPairs {
		return nil
	}
	t.notes.Race = verdictOf(byClock)
	deciding := t.notes.Race
	if t.Time <= 0 {
		deciding = verdictOf(byWork) // so that the training can be repeated
	}
	if t.tuner != nil && deciding.Speedup <= 1 && (deciding.Clear || t.Resume == nil || t.Resume.Tuning == "") {
		t.tuner, t.notes.Race.Dropped = nil, true
	}
	return nil
}

func verdictOf(gains []float64) *Verdict {
	mean, deviation := stat.MeanStdDev(gains, nil)
	chance := standardErrors * stat.StdErr(deviation, float64(len(gains)))
	return &Verdict{Speedup: math.Exp(mean), Pairs: len(gains), Clear: math.Abs(mean) > max(math.Log(noticeable), chance)}
}
