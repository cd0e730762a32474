package cores_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/search/armtest"
	"github.com/seapearl/seapearl-go/search/branch"
	"github.com/seapearl/seapearl-go/search/cores"
	"github.com/seapearl/seapearl-go/search/engine"
)

func TestCoresProveOptima(t *testing.T) {
	armtest.Prove(t, func(board *engine.Board, seed uint64, settings branch.Settings) engine.Arm {
		return cores.New(board, seed, settings)
	})
}
