package soft_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/internal/proptest"
	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/soft"
)

func TestArmProvesOptima(t *testing.T) { armtest.ProveOn(t, (*proptest.Gen).Costs, soft.New) }
