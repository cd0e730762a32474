package linear_test

import (
	"math/rand/v2"
	"testing"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/propagators/linear"
)

func TestAChainInAnyOrderSettlesInOnePass(t *testing.T) {
	const length, top = 1000, 5000
	s, random := kernel.NewStore(length), rand.New(rand.NewPCG(1, 0))
	xs := make([]kernel.Int, length)
	for _, i := range random.Perm(length) {
		xs[i] = s.NewInt(kernel.Range{Min: 0, Max: top})
	}
	system := linear.NewSystem(s)
	for _, i := range random.Perm(length - 1) {
		system.Precedes(xs[i], 1, xs[i+1], kernel.True)
	}
	system.Precedes(xs[0], top/2, xs[1], s.NewBool())
	system.Settle()
	if outcome := s.Propagate(); outcome != kernel.Fixpoint || s.Events() > 2*length {
		t.Errorf("outcome %d after %d changes", outcome, s.Events())
	}
	for i, x := range xs {
		if lo, hi := int64(i), int64(top-(length-1-i)); s.Min(x) != lo || s.Max(x) != hi {
			t.Fatalf("variable %d has %d..%d, want %d..%d", i, s.Min(x), s.Max(x), lo, hi)
		}
	}
}
