package branch

import (
	"math"
	"math/bits"

	"github.com/seapearl/seapearl-go/model"
)

// Schedule returns the number of conflicts allowed in run i, counted from 0.
type Schedule func(i int64) int64

// scheduleOf returns nil for no restarts.
func scheduleOf(r model.Restarts) Schedule {
	switch r.Sequence {
	case model.ConstantRestarts:
		return constant(r.Scale)
	case model.LinearRestarts:
		return linear(r.Scale)
	case model.GeometricRestarts:
		return Geometric(r.Base, r.Scale)
	case model.LubyRestarts:
		return Luby(r.Scale)
	}
	return nil
}

// Luby returns the schedule 1, 1, 2, 1, 1, 2, 4, ... times scale.
func Luby(scale float64) Schedule {
	return func(i int64) int64 {
		for n := uint64(i + 1); ; {
			size := bits.Len64(n)
			if n == 1<<size-1 {
				return conflicts(math.Ldexp(scale, size-1))
			}
			n -= 1<<(size-1) - 1
		}
	}
}

func constant(scale float64) Schedule { return func(int64) int64 { return conflicts(scale) } }

func linear(scale float64) Schedule {
	return func(i int64) int64 { return conflicts(scale * float64(i+1)) }
}

// Geometric returns the schedule scale, scale * base, and so on.
func Geometric(base, scale float64) Schedule {
	return func(i int64) int64 { return conflicts(scale * math.Pow(max(base, 1), float64(i))) }
}

func conflicts(n float64) int64 { return int64(min(max(n, 1), 1e18)) }
