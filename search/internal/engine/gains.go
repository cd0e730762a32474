package engine

import (
	"math"
	"sort"
)

// gain is the best cost at a reading of the board's clock.
type gain struct{ elapsed, cost int64 }

func (b *Board) noteGain(cost int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	now := gain{b.Elapsed(), cost}
	if last := len(b.gains) - 1; last >= 0 && b.gains[last].elapsed == now.elapsed {
		b.gains = b.gains[:last]
	}
	b.gains = append(b.gains, now)
}

// LastGain returns what had elapsed when the best solution was found.
func (b *Board) LastGain() int64 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if len(b.gains) == 0 {
		return 0
	}
	return b.gains[len(b.gains)-1].elapsed
}

// CostAt returns the best cost when so much had elapsed.
func (b *Board) CostAt(elapsed int64) int64 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	later := sort.Search(len(b.gains), func(i int) bool { return b.gains[i].elapsed > elapsed })
	if later == 0 {
		return NoCost
	}
	return b.gains[later-1].cost
}

// LateFall returns the share by which the cost has fallen in the second half of the run, or 0 if it had none before.
func (b *Board) LateFall() float64 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	late := sort.Search(len(b.gains), func(i int) bool { return b.gains[i].elapsed > b.Elapsed()/2 })
	if late == 0 {
		return 0
	}
	then, now := float64(b.gains[late-1].cost), float64(b.gains[len(b.gains)-1].cost)
	return (then - now) / max(math.Abs(then), math.Abs(now), 1)
}

// Age rises from 0 towards 1 as a run outlasts those that end in a quick proof.
func (b *Board) Age() float64 {
	const longRun = 1 << 26
	share := float64(b.Elapsed()) / float64(b.Elapsed()+longRun)
	return share * share
}

// LateGains counts the turns that have brought a gain in the second half of the run.
func (b *Board) LateGains() int {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return len(b.gains) - sort.Search(len(b.gains), func(i int) bool { return b.gains[i].elapsed > b.Elapsed()/2 })
}
