package model_test

import (
	"context"
	"fmt"
	"log"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// Build a model, and solve it.
func Example() {
	b := model.NewBuilder()
	apples := b.Int("apples", 0, 3)
	pears := b.Int("pears", 0, 3)
	weight := apples.Times(3).Plus(pears.Times(4))
	b.Require(weight.Le(model.Const(10)))
	b.Maximize(apples.Times(4).Plus(pears.Times(5)))

	solver, err := search.New(b, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	best, err := solver.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solver.Status(), best.Objective)
	fmt.Println(best.Value(apples), best.Value(pears), best.Value(weight))
	// Output:
	// complete 13
	// 2 1 10
}

// Take the optional tasks that pay most and fit into ten hours.
func ExampleBuilder_NoOverlap() {
	hours, pay := []int64{6, 5, 4}, []int64{7, 5, 4}
	b := model.NewBuilder()
	taken := b.Bools("taken", len(hours))
	var tasks []model.Interval
	var earned model.Expr
	for i, length := range hours {
		start := b.Int("", 0, 10-length)
		tasks = append(tasks, model.Interval{Start: start, Length: model.Const(length), Present: taken[i]})
		earned = earned.Plus(taken[i].Int().Times(pay[i]))
	}
	b.NoOverlap(tasks...)
	b.Maximize(earned)

	solver, err := search.New(b, search.Options{})
	if err != nil {
		log.Fatal(err)
	}
	best, err := solver.Solve(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(best.IsTrue(taken[0]), best.IsTrue(taken[1]), best.IsTrue(taken[2]), best.Objective)
	// Output: true false true 11
}
