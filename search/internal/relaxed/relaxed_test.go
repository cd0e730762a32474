package relaxed_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/search/internal/armtest"
	"github.com/seapearl/seapearl-go/search/internal/relaxed"
)

func TestArmProvesOptima(t *testing.T) { armtest.Prove(t, relaxed.New) }
