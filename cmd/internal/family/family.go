// Package family draws random instances of the example models.
package family

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

// Distribution draws instances.
type Distribution interface {
	// Validate checks the parameters, which Draw relies on.
	Validate() error
	Draw(random *rand.Rand) Instance
}

// Instance is the data of one problem.
type Instance interface {
	// Data is a .dzn file for the family's model under examples/.
	Data() string
	// FlatZinc is that model with this data, made without MiniZinc.
	FlatZinc() string
}

// bounded is an instance that knows an objective which no solution beats.
type bounded interface{ Bound() int64 }

// Nth returns one instance of a seed's series. It does not depend on how many others are drawn.
func Nth(d Distribution, seed uint64, n int) Instance {
	return d.Draw(rand.New(rand.NewPCG(seed, uint64(n))))
}

// Load returns the first instances of a seed's series, ready to solve.
func Load(ctx context.Context, d Distribution, seed uint64, count int) ([]search.Instance, error) {
	instances := make([]search.Instance, count)
	for i := range instances {
		drawn, name := Nth(d, seed, i), fmt.Sprintf("%d-%04d", seed, i+1)
		model, err := flatzinc.ReadText(ctx, name, strings.NewReader(drawn.FlatZinc()))
		if err != nil {
			return nil, err
		}
		instances[i] = search.Instance{Name: name, Model: model}
		if b, ok := drawn.(bounded); ok {
			instances[i].Bound = new(b.Bound())
		}
	}
	return instances, nil
}

// geometric draws a number from least on, with the given mean.
func geometric(random *rand.Rand, least int, mean float64) int {
	if mean <= float64(least) {
		return least
	}
	return least + int(random.ExpFloat64()/math.Log1p(1/(mean-float64(least))))
}

func between(random *rand.Rand, lo, hi int) int { return lo + random.IntN(hi-lo+1) }

// list writes an array, in MiniZinc and FlatZinc alike.
func list[T int | string](items []T) string { return strings.ReplaceAll(fmt.Sprint(items), " ", ", ") }

// declare writes count variables over a domain, and returns their names.
func declare(text *strings.Builder, prefix string, count, lo, hi int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i+1)
		fmt.Fprintf(text, "var %d..%d: %s;\n", lo, hi, names[i])
	}
	return names
}
