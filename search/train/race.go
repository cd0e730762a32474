package train

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/seapearl/seapearl-go/search"
)

const (
	// The race has so many pairs of searches, each so many times as long as those of training.
	racePairs, raceLength = 14, 1.5
	// noticeable is the least factor that is reported as a difference.
	noticeable = 1.1
	// A verdict needs fewestPairs. From there on, so many standard errors are about 95% certain.
	fewestPairs, standardErrors = 6, 2.5
	// Imitation runs a heat after so many rounds. The gain so far is that of the latest heats.
	heatEvery, latestHeats = 6, 4
)

// Finding is what a race has shown.
type Finding string

// The findings.
const (
	Faster Finding = "faster"
	Slower Finding = "slower"
	// Alike means that any difference is too small to notice.
	Alike Finding = "alike"
	// Open means that the range allows no difference as well as a noticeable one.
	Open Finding = "open"
)

// Verdict is how free search with the weights did against free search without, on the held-back instances.
type Verdict struct {
	// Speedup is the geometric mean over the Pairs of searches: by the wall clock, or in a job without a Time by ticks.
	Speedup float64 `json:"speedup"`
	Pairs   int     `json:"pairs"`
	// The true speedup is about 95% certain to lie from Low to High, which are rounded outwards to hundredths.
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Dropped says that the tuning lost, and is not in the checkpoint.
	Dropped bool `json:"dropped"`
}

// Finding follows from the range alone, so the two never disagree.
func (v Verdict) Finding() Finding {
	switch {
	case v.Low >= 1/noticeable && v.High <= noticeable:
		return Alike
	case v.Low > 1:
		return Faster
	case v.High < 1:
		return Slower
	}
	return Open
}

func verdictOf(gains []float64) *Verdict {
	const hundredths = 100
	mean, deviation := stat.MeanStdDev(gains, nil)
	chance := standardErrors * stat.StdErr(deviation, float64(len(gains)))
	return &Verdict{
		Speedup: math.Exp(mean), Pairs: len(gains),
		Low:  math.Floor(hundredths*math.Exp(mean-chance)) / hundredths,
		High: math.Ceil(hundredths*math.Exp(mean+chance)) / hundredths,
	}
}

// race drops a new tuning that has not paid, and a resumed one that has clearly lost.
func (t *trainer) race(ctx context.Context) error {
	t.racing = true
	t.report()
	limited, cancel := t.untilTheEnd(ctx)
	defer cancel()
	gains, err := t.runPairs(limited, 0, racePairs, raceLength)
	if err != nil || ctx.Err() != nil || len(gains) < fewestPairs {
		return err
	}
	verdict := verdictOf(gains)
	fresh := t.Resume == nil || t.Resume.Tuning == ""
	if t.tuner != nil && (verdict.Finding() == Slower || fresh && verdict.Speedup <= 1) {
		t.tuner, verdict.Dropped = nil, true
	}
	t.notes.Race = verdict
	return nil
}

// heat is a short race in the course of training. It decides nothing, and only tells the gain so far.
func (t *trainer) heat(ctx context.Context) error {
	pairs := max(t.Workers/2, 1)
	gains, err := t.runPairs(ctx, racePairs+t.notes.Rounds/heatEvery*pairs, pairs, 1)
	t.heats = append(t.heats, gains...)
	t.heats = t.heats[max(0, len(t.heats)-latestHeats*pairs):]
	return err
}

// runPairs searches held-back instances with the weights and without. It returns the logarithm
// of the speedup for each pair that has run its course and found something.
func (t *trainer) runPairs(ctx context.Context, first, count int, length float64) ([]float64, error) {
	var instances []search.Instance
	var orders []Order
	tuning := t.tuning()
	for i := first; i < first+count; i++ {
		instance := t.Validation[i%len(t.Validation)]
		order := t.freeOrder(instance, length)
		order.Validation = true
		order.Seed = uint64(i)
		order.Tuning = tuning
		plain := order
		plain.Plain = true
		instances = append(instances, instance, instance)
		orders = append(orders, plain, order)
	}
	harvests, err := t.carryOut(ctx, t.best, instances, orders)
	if err != nil {
		return nil, err
	}
	at := byWall
	if t.Time <= 0 {
		at = byTicks // so that the training can be repeated
	}
	var gains []float64
	for i := 0; i < len(harvests); i += 2 {
		pair := []search.Trial{harvests[i].trial, harvests[i+1].trial}
		if !harvests[i].cut && !harvests[i+1].cut && slices.ContainsFunc(pair, answered) {
			late := lateness(pair, at)
			gains = append(gains, late[0]-late[1])
		}
	}
	return gains, nil
}
