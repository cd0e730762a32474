package train

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/seapearl/seapearl-go/policy"
	"github.com/seapearl/seapearl-go/search"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// Point is the score of the network after some training.
type Point struct {
	Rounds  int     `json:"rounds"`
	Seconds float64 `json:"seconds"`
	// Score is about the number of nodes that a held-back instance takes.
	Score float64 `json:"score"`

	// trials let the score follow the best known costs. A point from an earlier run has none.
	trials []search.Trial
}

// Notes are what a weight file keeps of its training.
type Notes struct {
	Algorithm Algorithm `json:"algorithm"`
	Rounds    int       `json:"rounds"`
	Seconds   float64   `json:"seconds"`
	// Device is where the last run computed its gradients.
	Device string  `json:"device"`
	Curve  []Point `json:"curve"`
	// Untrained says that the checkpoint's Network is still the random one that training began with.
	Untrained bool `json:"untrained,omitempty"`
	// Race is nil unless the last run ended in one.
	Race *Verdict `json:"race,omitempty"`
}

// ReadNotes returns the notes of a checkpoint, or none if it holds none that it can read.
func ReadNotes(c policy.Checkpoint) Notes {
	var notes Notes
	if json.Unmarshal([]byte(c.Trainer), &notes) != nil || notes.Rounds < 0 {
		return Notes{}
	}
	return notes
}

// validate measures a network on the held-back instances, and keeps it if it is the best so far.
func (t *trainer) validate(ctx context.Context, network *policy.Network) error {
	point := Point{Rounds: t.notes.Rounds, Seconds: t.seconds(), trials: make([]search.Trial, len(t.Validation))}
	orders := make([]Order, len(t.Validation))
	for i, instance := range t.Validation {
		orders[i] = t.order(instance)
		orders[i].Validation = true
	}
	ctx, cancel := t.untilTheEnd(ctx)
	defer cancel()
	began := time.Now()
	harvests, err := t.carryOut(ctx, network, t.Validation, orders)
	t.validating = time.Since(began)
	if err != nil || ctx.Err() != nil {
		return err
	}
	for i, h := range harvests {
		point.trials[i] = h.trial
		t.bestCosts[i] = min(t.bestCosts[i], h.trial.Cost())
	}
	t.notes.Curve = append(t.notes.Curve, point)
	for i := range t.notes.Curve {
		if p := &t.notes.Curve[i]; p.trials != nil {
			p.Score = t.score(p.trials)
		}
	}
	if last := len(t.notes.Curve) - 1; t.bestPoint < 0 || t.notes.Curve[last].Score <= t.notes.Curve[t.bestPoint].Score {
		t.best, t.bestPoint = network, last
	}
	return nil
}

// gapWeight makes missing the best known cost by a tenth as bad as e times the nodes.
const gapWeight = 10

// score is the geometric mean, over the instances, of the nodes to the best known cost and the nodes to the end.
// Missing that cost counts as twice the nodes, and more the wider the gap.
func (t *trainer) score(trials []search.Trial) float64 {
	var sum float64
	for i, trial := range trials {
		effort, reached := trial.Reach(t.bestCosts[i])
		sum += (math.Log1p(float64(effort.Nodes)) + math.Log1p(float64(trial.Total.Nodes))) / 2
		if reached {
			continue
		}
		sum += math.Ln2 / 2
		if own, best := float64(trial.Cost()), float64(t.bestCosts[i]); t.bestCosts[i] != engine.NoCost {
			sum += gapWeight * min(1, (own-best)/max(math.Abs(own), math.Abs(best), 1)) / 2
		}
	}
	return math.Expm1(sum / float64(len(trials)))
}
