package train

import (
	"context"
	"math"
	"time"

	"gonum.org/v1/gonum/stat"
)

// Of the job's time, raceShare is left for the race, and closingShare to stop the searches and to save.
const raceShare, closingShare = 0.14, 0.02

// Progress is how far a training has come.
type Progress struct {
	Rounds int
	// Share runs from 0 to 1 over the learning. Racing says that the race has begun, which follows it.
	Share  float64
	Racing bool
	// Left is the time to the end. Without a time limit it is an estimate, or 0 if there is none.
	Left time.Duration
	// First, Latest and Best are the scores of this run; see Point. They are 0 before the first, and under Imitation.
	First, Latest, Best float64
	// Speedup is, under Imitation, a rough Verdict.Speedup from the latest few Pairs.
	Speedup float64
	Pairs   int
}

// remaining is the job's time, less a share of it and what has passed.
func (t *trainer) remaining(spared float64) time.Duration {
	return time.Duration((1-spared)*float64(t.Time)) - time.Since(t.started)
}

// learningLeft leaves room for a last validation and the race.
func (t *trainer) learningLeft() time.Duration {
	spared := closingShare
	if t.Race {
		spared += raceShare
	}
	return t.remaining(spared) - t.validating
}

func (t *trainer) whileLearning(ctx context.Context) (context.Context, context.CancelFunc) {
	if t.Time <= 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, t.learningLeft())
}

// untilTheEnd limits a measurement. One that other processes carry out must wait for them.
func (t *trainer) untilTheEnd(ctx context.Context) (context.Context, context.CancelFunc) {
	if t.Time <= 0 || t.Remote != nil {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, t.remaining(closingShare)-t.stopping)
}

func (t *trainer) share() float64 {
	var share float64
	if t.Time > 0 {
		spent := time.Since(t.started)
		share = float64(spent+1) / float64(spent+1+max(t.learningLeft(), 0))
	}
	return max(share, t.shareOfRounds())
}

func (t *trainer) shareOfRounds() float64 {
	if t.Rounds <= 0 {
		return 0
	}
	return min(float64(t.notes.Rounds-t.before.Rounds)/float64(t.Rounds), 1)
}

func (t *trainer) timeLeft() time.Duration {
	var left time.Duration
	if share := t.shareOfRounds(); share > 0 {
		left = time.Duration(float64(time.Since(t.started)) * (1 - share) / share)
	}
	if limit := max(t.remaining(0), 0); t.Time > 0 && (left == 0 || limit < left) {
		return limit
	}
	return left
}

func (t *trainer) report() {
	if t.Report == nil {
		return
	}
	progress := Progress{Rounds: t.notes.Rounds, Share: t.share(), Racing: t.racing, Left: t.timeLeft(), Pairs: len(t.heats)}
	if len(t.heats) > 0 {
		progress.Speedup = math.Exp(stat.Mean(t.heats, nil))
	}
	if curve := t.notes.Curve; t.bestPoint >= 0 {
		progress.First = curve[len(t.before.Curve)].Score
		progress.Latest = curve[len(curve)-1].Score
		progress.Best = curve[t.bestPoint].Score
	}
	t.Report(progress)
}
