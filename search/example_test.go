package search_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

// Optimise under a time limit. Each solution is better than the one before.
func Example() {
	const knapsack = `
		var 0..3: apples :: output_var;
		var 0..3: pears :: output_var;
		var 0..99: worth :: output_var;
		constraint int_lin_le([3, 4], [apples, pears], 10);
		constraint int_lin_eq([4, 5, -1], [apples, pears, worth], 0);
		solve maximize worth;`

	model, err := flatzinc.ReadText(context.Background(), "knapsack.fzn", strings.NewReader(knapsack))
	if err != nil {
		log.Fatal(err)
	}
	solver, err := search.New(model, search.Options{Free: true})
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	var best search.Solution
	for solution := range solver.Solutions(ctx) {
		best = solution
	}
	cancel()
	if err := solver.Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("optimal:", solver.Status() == search.Complete)
	for _, output := range model.Outputs {
		fmt.Println(output.Name, best.Values.Of(output.Value))
	}
	// Output:
	// optimal: true
	// apples 2
	// pears 1
	// worth 13
}

const risingPair = `
	var 1..3: a;
	var 1..3: b;
	array [1..2] of var int: pair :: output_array([1..2]) = [a, b];
	constraint int_lt(a, b);
	solve :: int_search(pair, input_order, indomain_min, complete) satisfy;`

// List every solution, and read an array.
func ExampleSolver_Solutions() {
	ctx := context.Background()
	model, err := flatzinc.ReadText(ctx, "pair.fzn", strings.NewReader(risingPair))
	if err != nil {
		log.Fatal(err)
	}
	solver, err := search.New(model, search.Options{Enumerate: true})
	if err != nil {
		log.Fatal(err)
	}
	pair := model.Array(model.Outputs[0].Value)
	for solution := range solver.Solutions(ctx) {
		fmt.Println(solution.Values.Of(pair[0]), solution.Values.Of(pair[1]))
	}
	fmt.Println(solver.Statistics().Solutions, "solutions")
	// Output:
	// 1 2
	// 1 3
	// 2 3
	// 3 solutions
}

// Leaving the loop ends the search, which then proves nothing about the other solutions.
func ExampleSolver_Status() {
	ctx := context.Background()
	model, _ := flatzinc.ReadText(ctx, "pair.fzn", strings.NewReader(risingPair))
	solver, _ := search.New(model, search.Options{Enumerate: true})
	for solution := range solver.Solutions(ctx) {
		fmt.Printf("%s", model.AppendSolution(nil, solution.Values))
		break
	}
	fmt.Println(solver.Status() == search.Satisfied)
	// Output:
	// pair = array1d(1..2, [1, 2]);
	// ----------
	// true
}

// A constraint that the solver does not know is refused before any search.
func ExampleNew() {
	model, _ := flatzinc.ReadText(context.Background(), "odd.fzn", strings.NewReader("var 1..3: x;\nconstraint is_odd(x);\nsolve satisfy;"))
	_, err := search.New(model, search.Options{})
	fmt.Println(err)
	// Output: odd.fzn:2: unknown constraint "is_odd"
}
