package canonical_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/canonical"
	"github.com/seapearl/seapearl-go/search/internal/cores"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

// pigeons counts the pairs of 14 pigeons that share one of 12 holes.
func pigeons() string {
	var vars, rules strings.Builder
	coefs, terms := "-1", "cost"
	for i := range 14 {
		fmt.Fprintf(&vars, "var 1..12: x%d;", i)
		for j := range i {
			fmt.Fprintf(&vars, "var bool: b%d_%d; var 0..1: c%[1]d_%d;", i, j)
			fmt.Fprintf(&rules, "constraint int_eq_reif(x%d,x%d,b%[1]d_%d) :: defines_var(b%[1]d_%d); constraint bool2int(b%[1]d_%d,c%[1]d_%d);", i, j)
			coefs += ",1"
			terms += fmt.Sprintf(",c%d_%d", i, j)
		}
	}
	return fmt.Sprintf("%s var 0..99: cost; %s constraint int_lin_eq([%s],[%s],0); solve minimize cost;", &vars, &rules, coefs, terms)
}

func search(board *engine.Board) {
	arm := canonical.New(board, 1, func(inner *engine.Board, seed uint64) []*engine.Arm {
		return []*engine.Arm{cores.New(inner, seed, branch.Settings{})}
	})
	for turn := 0; turn < 100 && !board.Stopped(); turn++ {
		arm.Turn(1 << 18)
	}
}

func TestItProvesWhatSymmetryHides(t *testing.T) {
	board := armtest.NewBoard(t, armtest.Read(t, pigeons()))
	search(board)
	if exhausted, err := board.Result(); !exhausted || board.Cost() != 2 {
		t.Errorf("cost %d, proved: %t, error %v", board.Cost(), exhausted, err)
	}
}

func TestAWithheldOptimumGivesOnlyABound(t *testing.T) {
	board := armtest.NewBoard(t, armtest.Read(t, pigeons()))
	board.Withhold(true)
	search(board)
	if exhausted, _ := board.Result(); exhausted || board.Best() != nil || board.Bound() != 2 {
		t.Errorf("bound %d, cost %d, proved: %t", board.Bound(), board.Cost(), exhausted)
	}
}
