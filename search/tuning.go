package search

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/seapearl/seapearl-go/search/internal/engine"
	"github.com/seapearl/seapearl-go/search/internal/lns"
)

// Tuning is what training has found out about free search on one model. See docs/learning.md.
type Tuning struct {
	// Model holds the Traits of the instances. The tuning is ignored on those that are unlike them.
	Model []string `json:"model"`

	// These multiply the weights of arms. Network is relative to the greatest of the others.
	Network        float64 `json:"network"`
	Neighbourhoods float64 `json:"neighbourhoods"`
	Cores          float64 `json:"cores"`
	Relaxation     float64 `json:"relaxation"`
	// ModelSearch multiplies the time that the main search gives to the model's own.
	ModelSearch float64 `json:"model_search"`

	// These are those of lns.Style.
	Effort   float64 `json:"effort"`
	Patience float64 `json:"patience"`
	General  float64 `json:"general"`
	Heat     float64 `json:"heat"`

	// These are those of guided.Settings.
	Dives float64 `json:"dives"`
	Miss  float64 `json:"miss"`
	Stay  float64 `json:"stay"`
}

// Untuned is how free search runs by default.
func Untuned() Tuning {
	style := lns.DefaultStyle
	return Tuning{
		Network: 1, Neighbourhoods: 1, Cores: 1, Relaxation: 1, ModelSearch: 1,
		Effort: style.Effort, Patience: float64(style.Patience), General: style.General, Heat: style.Heat,
		Dives: 1, Miss: 0.3, Stay: 0.25,
	}
}

// ParseTuning reads policy.Checkpoint.Tuning. It returns nil for no text.
func ParseTuning(text string) (*Tuning, error) {
	if text == "" {
		return nil, nil
	}
	t := Untuned()
	if err := json.Unmarshal([]byte(text), &t); err != nil {
		return nil, fmt.Errorf("the tuning is damaged: %w", err)
	}
	return &t, t.validate()
}

func (t *Tuning) validate() error {
	const most = 1000
	numbers := []float64{t.Network, t.Neighbourhoods, t.Cores, t.Relaxation, t.ModelSearch, t.Effort, t.Patience, t.General, t.Heat, t.Dives, most * t.Miss, t.Stay}
	if !(slices.Min(numbers) >= 0 && slices.Max(numbers) <= most && t.General > 0) {
		return errors.New("the tuning is damaged: a setting is out of range")
	}
	return nil
}

// freshness is how far the tuned shares hold, from 0 to 1. They must not hold up a proof. So they
// wait until an easy instance would be over, and fade once the best solution has stood for most of the run.
func freshness(board *engine.Board) float64 {
	const easy, patience = 1 << 22, 3
	switch {
	case board.Inner():
		return 1
	case board.Elapsed() < easy:
		return 0
	}
	return min(patience*float64(board.LastGain()+board.LoadTicks()+easy)/float64(board.Elapsed()), 1)
}

// finding is the factor of an arm that proves nothing. What is above 1 fades.
func finding(factor float64, board *engine.Board) func() float64 {
	return func() float64 { return min(factor, math.Pow(factor, freshness(board))) }
}

// proving is the factor of an arm that can prove. One below 1 fades, and one above to its square root.
func (t Tuning) proving(factor float64, board *engine.Board) func() float64 {
	// Where the others are favoured, it has little enough time as it is.
	factor = max(factor, min(factor*max(t.Neighbourhoods, t.Network), 1))
	return func() float64 { return max(math.Pow(factor, freshness(board)), min(factor, math.Sqrt(factor))) }
}
