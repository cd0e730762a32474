package main

import (
	"runtime"
	"runtime/metrics"
	"testing"
)

func TestHeapGoalLeavesRoomForGarbageWithinLimits(t *testing.T) {
	for _, live := range []uint64{runtimeHeapFloor, heapFloor / 5, heapFloor / 2, heapFloor, 100 * heapFloor} {
		goal := live + live*uint64(gcPercent(live))/100
		if want := max(heapFloor, live+min(live, mostGarbage), live+live*leastGCPercent/100); goal > want || goal < want-want/100 {
			t.Errorf("with %d bytes live the goal is %d, want %d", live, goal, want)
		}
	}
}

func TestCollectorIsRetunedAsTheHeapGrows(t *testing.T) {
	retuneCollector(0)
	live := make([]byte, 10*mostGarbage)
	percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	for range 1000 {
		runtime.GC()
		metrics.Read(percent)
		if percent[0].Value.Uint64() == leastGCPercent {
			runtime.KeepAlive(live)
			return
		}
	}
	t.Errorf("the ratio is still %d%%", percent[0].Value.Uint64())
}
