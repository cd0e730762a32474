package main

import "testing"

func TestTheScheduleIsFeasibleAndOptimal(t *testing.T) {
	best, err := solve(t.Context(), jobs)
	if err != nil || !best.optimal || best.makespan != 55 {
		t.Fatalf("got %+v and the error %v, want the optimum 55", best, err)
	}
	busy := map[[2]int64]bool{}
	for job, steps := range jobs {
		var time int64
		for i, s := range steps {
			start := best.starts[job][i]
			if start < time || start+s.length > best.makespan {
				t.Errorf("step %d of job %d cannot start at %d", i, job, start)
			}
			for time = start; time < start+s.length; time++ {
				slot := [2]int64{int64(s.machine), time}
				if busy[slot] {
					t.Errorf("machine %d has two jobs at %d", s.machine, time)
				}
				busy[slot] = true
			}
		}
	}
}
