package relaxed_test

import (
	"testing"

	"github.com/seapearl/seapearl-go/search/armtest"
	"github.com/seapearl/seapearl-go/search/relaxed"
)

func TestArmProvesOptima(t *testing.T) { armtest.Prove(t, relaxed.New) }
