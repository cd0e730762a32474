// Package memory knows how much memory the process may use, and how near to that it is.
// Go cannot recover from a failed allocation, nor any process from being killed, so a search
// has to stop by itself, with room left to print its best solution.
package memory

import (
	"context"
	"errors"
	"fmt"
	"math"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// From nearShare of the usable memory in live data, a search should make do with less.
	nearShare = 0.6
	// From collectorShare of it, the garbage collector works harder.
	collectorShare = 0.8

	// residentShare leaves room for what is allocated between two looks, and for printing.
	residentShare = 0.9
	// codeBytes is the resident part of the executable, which the runtime does not count.
	codeBytes = 16 << 20

	// Memory is looked at before it could have filled at fastestGrowth bytes a second.
	fastestGrowth = 8 << 30
	shortestWait  = time.Millisecond
)

// ErrLimit is the cause of a stop for lack of memory.
var ErrLimit = errors.New("out of memory")

// ceiling is one of the limits that hold at once.
type ceiling struct {
	source string
	bytes  int64
	usable int64
	used   func() int64
}

func residentCeiling(source string, bytes int64) ceiling {
	return ceiling{source, bytes, int64(residentShare*float64(bytes)) - codeBytes, resident}
}

// Limit is the memory that a process may use. It is safe for concurrent use, and nil sets no limit.
type Limit struct{ ceilings func() []ceiling }

// NewLimit returns a limit of so many bytes, or for 0 of what the machine has to spare.
// Those of the control group and of the process hold either way.
func NewLimit(bytes int64) *Limit {
	return &Limit{sync.OnceValue(func() []ceiling {
		if bytes > 0 {
			return append(enforcedCeilings(), residentCeiling("the memory limit", bytes))
		}
		spare, err := machineBytes()
		if err != nil {
			return enforcedCeilings()
		}
		return append(enforcedCeilings(), residentCeiling("the machine's available memory", spare))
	})}
}

func (l *Limit) usable() int64 {
	usable := int64(math.MaxInt64)
	for _, c := range l.ceilings() {
		usable = min(usable, c.usable)
	}
	return usable
}

// room returns how much more can be allocated, and the ceiling that says so.
func (l *Limit) room() (int64, ceiling) {
	least, tightest := int64(math.MaxInt64), ceiling{}
	for _, c := range l.ceilings() {
		if room := c.usable - c.used(); room < least {
			least, tightest = room, c
		}
	}
	return least, tightest
}

// Check returns an ErrLimit unless so many more bytes fit, if need be after a collection.
func (l *Limit) Check(bytes int64) error {
	if l == nil {
		return nil
	}
	if room, _ := l.room(); bytes <= room {
		return nil
	}
	debug.FreeOSMemory()
	if room, tightest := l.room(); bytes > room {
		return tightest.reached()
	}
	return nil
}

func (c ceiling) reached() error {
	return fmt.Errorf("%w: going on would pass %s of %d MB", ErrLimit, c.source, c.bytes>>20)
}

// Near reports whether the live data of the last collection, and so many bytes more, would be near the limit.
func (l *Limit) Near(bytes int64) bool {
	if l == nil || Live()+bytes == 0 {
		return false
	}
	return float64(Live()+bytes) > nearShare*float64(l.usable())
}

// Watch returns a context that also ends at the limit, with an ErrLimit for its cause.
func (l *Limit) Watch(parent context.Context) (context.Context, context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	go func() {
		for wait := shortestWait; ; {
			select {
			case <-ctx.Done():
				return
			case <-time.After(wait):
			}
			room, tightest := l.room()
			if room < 0 {
				cancel(tightest.reached())
			}
			wait = max(time.Duration(float64(room)/fastestGrowth*float64(time.Second)), shortestWait)
		}
	}()
	return ctx, cancel
}

// TuneCollector makes the collector keep garbage within the limit. That holds for the whole process.
func (l *Limit) TuneCollector() {
	const unchanged = -1
	soft := int64(collectorShare * float64(max(l.usable(), 0)))
	debug.SetMemoryLimit(min(soft, debug.SetMemoryLimit(unchanged)))
}

// Live returns the bytes that the last collection found in use.
func Live() int64 { return read("/gc/heap/live:bytes") }

// Mapped returns the bytes that the runtime has obtained from the system, which it never unmaps.
func Mapped() int64 { return read("/memory/classes/total:bytes") }

func resident() int64 { return Mapped() - read("/memory/classes/heap/released:bytes") }

func read(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
