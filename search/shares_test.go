package search

import (
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search/internal/engine"
)

func TestAFavouredLocalSearchKeepsItsShareWithoutGains(t *testing.T) {
	m, err := flatzinc.ReadText(t.Context(), "m.fzn", strings.NewReader("var 1..9: x; solve minimize x;"))
	if err != nil {
		t.Fatal(err)
	}
	board, release, err := Instance{Model: m}.NewBoard(t.Context(), 0)
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	board.Elapse(1 << 22)
	for _, c := range []struct{ merit, factor, want float64 }{
		{1.0 / 64, 65, 16}, {1, 65, 65}, {1.0 / 64, 1, 1.0 / 64}, {0, 65, 0},
	} {
		arm := Untuned().on(board).finder(&engine.Arm{Board: board, Terms: engine.Fixed(c.merit)}, c.factor)
		if got := arm.Weight(); got != c.want {
			t.Errorf("merit %v, factor %v: the weight is %v, want %v", c.merit, c.factor, got, c.want)
		}
	}
}
