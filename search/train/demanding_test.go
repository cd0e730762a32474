package train

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/search"
)

// denseColouring takes far longer than easySearch to prove.
func denseColouring(t *testing.T) search.Instance {
	t.Helper()
	const vertices = 90
	var vars, rules strings.Builder
	random := rand.New(rand.NewPCG(1, 0))
	for v := range vertices {
		fmt.Fprintf(&vars, "var 1..%d: c%d;\n", vertices, v)
		fmt.Fprintf(&rules, "constraint int_le(c%d, most);\n", v)
		for u := range v {
			if random.IntN(2) == 0 {
				fmt.Fprintf(&rules, "constraint int_ne(c%d, c%d);\n", u, v)
			}
		}
	}
	text := fmt.Sprintf("%svar 1..%d: most;\n%ssolve minimize most;", &vars, vertices, &rules)
	return instanceOf(t, "colouring", text)
}

func TestImitationLeavesOutTheEasyOfAFewInstances(t *testing.T) {
	easy, hard := choiceJob(t, Auto).Training[0], denseColouring(t)
	for name, c := range map[string]struct {
		algorithm   Algorithm
		given, want []search.Instance
	}{
		"mixed":       {Auto, []search.Instance{hard, easy, easy}, []search.Instance{hard}},
		"all easy":    {Auto, []search.Instance{easy, easy}, []search.Instance{easy, easy}},
		"tree search": {MCTS, []search.Instance{hard, easy}, []search.Instance{hard, easy}},
	} {
		if got := choiceJob(t, c.algorithm).Demanding(t.Context(), c.given); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %d instances, want %d", name, len(got), len(c.want))
		}
	}
}
