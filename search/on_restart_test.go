package search_test

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

func floatAt(s search.Solution, variable int64) float64 {
	return s.Values.Float(flatzinc.Expr{Kind: flatzinc.Var, Value: variable})
}

func TestRestartsSetFloats(t *testing.T) {
	solutions, status := solveFloats(t, `var 0.0..9.0: y; var 0.0..9.0: before; var 0.0..9.0: kept; var 0.0..9.0: drawn;
		var 0..3: x; var float: f; constraint int2float(x,f); constraint float_lin_eq([1.0,-0.7],[y,f],0.1);
		constraint fzn_on_restart_last_val_float(y,before); constraint fzn_on_restart_sol_float(f,kept);
		constraint fzn_on_restart_uniform_float(2.0,3.0,drawn);
		solve :: int_search([x],input_order,indomain_min) maximize x;`, search.Options{})
	if len(solutions) != 4 || status != search.Complete {
		t.Fatalf("%v: %v", solutions, status)
	}
	for i, s := range solutions[1:] {
		before, kept, drawn := floatAt(s, 1), floatAt(s, 2), floatAt(s, 3)
		copied := math.Abs(before-floatAt(solutions[i], 0))+math.Abs(kept-float64(i)) < 1e-6
		if !copied || drawn < 2 || drawn > 3 || drawn == floatAt(solutions[i], 3) {
			t.Errorf("solution %d has %v, %v and %v", i+1, before, kept, drawn)
		}
	}
}

// The heat halves at each restart. No solution is better than the first until it is 6.
func TestLastFloatMovesOnWithoutASolution(t *testing.T) {
	solutions, status := solveFloats(t, `var 0.0..64.0: heat; var 0.0..64.0: before; var 1..5: status; var 0..1: x;
		var bool: first; var bool: later; var bool: cold; var bool: raised; var bool: a; var bool: b;
		constraint fzn_on_restart_status(status); constraint fzn_on_restart_last_val_float(heat,before);
		constraint int_eq_reif(status,1,first); constraint bool_not(first,later);
		constraint float_eq_imp(heat,24.0,first); constraint float_lin_eq_imp([2.0,-1.0],[heat,before],0.0,later);
		constraint float_le_reif(heat,7.0,cold); constraint int_eq_reif(x,1,raised);
		constraint bool_clause([cold,a,b],[raised]); constraint bool_clause([cold,a],[b,raised]);
		constraint bool_clause([cold,b],[a,raised]); constraint bool_clause([cold],[a,b,raised]);
		solve :: int_search([x],input_order,indomain_min) maximize x;`, search.Options{})
	if len(solutions) != 2 || status != search.Complete || math.Abs(floatAt(solutions[1], 0)-6) > 1e-6 {
		t.Fatalf("%v: %v", solutions, status)
	}
}

func TestRestartsThatFailProveNothing(t *testing.T) {
	solutions, status := solveFloats(t, `var 0.0..1.0: drawn; var 0.0..1.0: y; var 0..3: x; var float: f;
		constraint fzn_on_restart_uniform_float(0.0,1.0,drawn); constraint float_times(drawn,drawn,y);
		constraint int2float(x,f); constraint float_lin_le([0.3,-1.0],[f,y],0.0); solve maximize x;`, search.Options{})
	if status != search.Complete || solutions[len(solutions)-1].Objective != 3 {
		t.Fatalf("%v: %v", solutions, status)
	}
}

// Restarts that set nothing of weight must end at the optimum, or claim nothing.
func TestSteeredProgramsAgainstRationals(t *testing.T) {
	const programs, steering = 150, "var 0.0..1.0: drawn; constraint fzn_on_restart_uniform_float(0.0,1.0,drawn); solve"
	proofs := 0
	for seed := range uint64(programs) {
		p := randomProgram(rand.New(rand.NewPCG(seed, 0)), 0)
		want := p.optimum(nil)
		if math.IsInf(want, 0) {
			continue
		}
		solutions, status := solveFloats(t, strings.Replace(p.String(), "solve", steering, 1), search.Options{NodeLimit: 2000})
		if status == search.Unknown || status == search.Satisfied {
			continue
		}
		proofs++
		if status != search.Complete || math.Abs(solutions[len(solutions)-1].FloatObjective-want) > 2e-6*max(1, math.Abs(want)) {
			t.Fatalf("%v after %v, but the optimum is %g:\n%v", status, solutions, want, p)
		}
	}
	if proofs < programs/2 {
		t.Errorf("only %d optima were proved", proofs)
	}
}
