package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	heapFloor = 48 << 20
	// Garbage may be as much as the live data up to mostGarbage, and from there on leastGCPercent of it.
	mostGarbage, leastGCPercent = 96 << 20, 20
	// runtimeHeapFloor is Go's own, at a ratio of 100%. It scales with the ratio.
	runtimeHeapFloor = 4 << 20
)

// setHeapFloor spares short runs all collection: the heap may grow to heapFloor. It also
// keeps a large heap from doubling. GOGC overrides it.
func setHeapFloor() {
	if os.Getenv("GOGC") == "" {
		retuneCollector(0)
	}
}

// retuneCollector sets the ratio, and has itself called again after the next collection.
func retuneCollector(live uint64) {
	debug.SetGCPercent(gcPercent(live))
	runtime.AddCleanup(new(*byte), func(metric string) {
		sample := []metrics.Sample{{Name: metric}}
		metrics.Read(sample)
		retuneCollector(sample[0].Value.Uint64())
	}, "/gc/heap/live:bytes")
}

func gcPercent(live uint64) int {
	live = max(live, runtimeHeapFloor)
	goal := max(heapFloor, live+min(live, mostGarbage))
	return max(leastGCPercent, int(100*goal/live)-100)
}
