package cores_test

import (
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/branch"
	"github.com/seapearl/seapearl-go/search/internal/cores"
)

func TestCoresProveOptima(t *testing.T) { armtest.Prove(t, cores.New) }

// The kernel may name an assumption by any bound within the same gap of a domain.
func TestCoresOfLiteralsAcrossGaps(t *testing.T) {
	m, err := flatzinc.ReadText(t.Context(), "gaps.fzn", strings.NewReader(`
		var {0,1,10,11}: x; var {0,1,10,11}: y; var {0,1,10,11}: z; var 0..7: cost;
		var bool: p; var bool: q; var bool: r; var 0..1: i; var 0..1: j; var 0..1: k;
		constraint int_le_reif(5,x,p); constraint int_le_reif(5,y,q); constraint int_le_reif(5,z,r);
		constraint bool2int(p,i); constraint bool2int(q,j); constraint bool2int(r,k);
		constraint int_lin_le([-1,-1],[x,y],-3); constraint int_lin_le([-1,-1],[x,z],-3);
		constraint int_lin_eq([3,2,2,-1],[i,j,k,cost],0) :: defines_var(cost); solve minimize cost;`))
	if err != nil {
		t.Fatal(err)
	}
	board := armtest.NewBoard(t, proptest.Prepare(t, m))
	cores.New(board, 0, branch.Settings{}).Turn(1 << 20)
	if proved, _ := board.Result(); !proved || board.Cost() != 3 {
		t.Errorf("cost %d, proved: %t; want 3 proved", board.Cost(), proved)
	}
}
