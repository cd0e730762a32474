// Command jobshop schedules jobs that each visit the machines in their own order, so that the last ends early.
package main

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

type step struct {
	machine int
	length  int64
}

// jobs is Fisher and Thompson's 6 x 6 instance.
var jobs = [][]step{
	{{2, 1}, {0, 3}, {1, 6}, {3, 7}, {5, 3}, {4, 6}},
	{{1, 8}, {2, 5}, {4, 10}, {5, 10}, {0, 10}, {3, 4}},
	{{2, 5}, {3, 4}, {5, 8}, {0, 9}, {1, 1}, {4, 7}},
	{{1, 5}, {0, 5}, {2, 5}, {3, 3}, {4, 8}, {5, 9}},
	{{2, 9}, {1, 3}, {4, 5}, {5, 4}, {0, 3}, {3, 1}},
	{{1, 3}, {3, 3}, {5, 9}, {0, 10}, {4, 4}, {2, 1}},
}

type schedule struct {
	starts   [][]int64 // by job and step
	makespan int64
	optimal  bool
}

func main() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	best, err := solve(ctx, jobs)
	cancel()
	if err != nil {
		log.Fatal(err)
	}
	for job, starts := range best.starts {
		fmt.Println("job", job, "starts at", starts)
	}
	fmt.Printf("makespan %d, optimal: %t\n", best.makespan, best.optimal)
}

func solve(ctx context.Context, jobs [][]step) (schedule, error) {
	b, starts := build(jobs)
	solver, err := search.New(b, search.Options{})
	if err != nil {
		return schedule{}, err
	}
	solution, err := solver.Solve(ctx)
	if err != nil {
		return schedule{}, err
	}
	status := solver.Status()
	if status != search.Satisfied && status != search.Complete {
		return schedule{}, fmt.Errorf("no schedule: the status is %v", status)
	}
	best := schedule{starts: make([][]int64, len(jobs)), makespan: solution.Objective, optimal: status == search.Complete}
	for job := range starts {
		for _, start := range starts[job] {
			best.starts[job] = append(best.starts[job], solution.Value(start))
		}
	}
	return best, nil
}

// build returns the model, and its start times by job and step.
func build(jobs [][]step) (*model.Builder, [][]model.Expr) {
	var horizon int64
	machines := 0
	for _, steps := range jobs {
		for _, s := range steps {
			horizon += s.length
			machines = max(machines, s.machine+1)
		}
	}
	b := model.NewBuilder()
	starts := make([][]model.Expr, len(jobs))
	for job, steps := range jobs {
		starts[job] = b.Ints(fmt.Sprint("job", job), len(steps), 0, horizon)
	}
	makespan := b.Int("makespan", 0, horizon)
	onMachine := make([][]model.Interval, machines)
	for job, steps := range jobs {
		ready := model.Const(0)
		for i, s := range steps {
			task := model.Interval{Start: starts[job][i], Length: model.Const(s.length)}
			onMachine[s.machine] = append(onMachine[s.machine], task)
			b.Require(task.Start.Ge(ready))
			ready = task.End()
		}
		b.Require(makespan.Ge(ready))
	}
	for _, tasks := range onMachine {
		b.NoOverlap(tasks...)
	}
	b.Minimize(makespan)
	return b, starts
}
