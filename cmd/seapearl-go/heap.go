package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	heapFloor = 96 << 20
	// runtimeHeapFloor is Go's own, at the normal ratio. It scales with the ratio.
	runtimeHeapFloor = 4 << 20
	normalGCPercent  = 100
)

// setHeapFloor spares short runs all collection: the heap may grow to heapFloor, or to twice
// the live data if that is more. GOGC overrides it.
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
	return max(normalGCPercent, int(100*heapFloor/max(live, runtimeHeapFloor))-100)
}
