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

// Family draws data for a model under examples/.
type Family interface {
	// Validate checks the parameters, which drawing relies on.
	Validate() error
	// Data draws an instance, as the text of a .dzn file.
	Data(random *rand.Rand) string
}

// Distribution is a family whose instances can be solved without MiniZinc.
type Distribution interface {
	Family
	// Draw returns the instance that Data would describe.
	Draw(random *rand.Rand) Instance
}

// Instance is the data of one problem.
type Instance interface {
	// FlatZinc is the family's model with this data.
	FlatZinc() string
}

// bounded is an instance that knows an objective which no solution beats.
type bounded interface{ Bound() int64 }

// Source returns the random numbers for one instance of a seed's series. They do not depend on how many others are drawn.
func Source(seed uint64, n int) *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(n))) }

// Nth returns one instance of a seed's series.
func Nth(d Distribution, seed uint64, n int) Instance { return d.Draw(Source(seed, n)) }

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

// around draws a size for --broad: from a quarter of the mean on, and within limits.
func around(random *rand.Rand, mean, least, most int) int {
	return min(most, geometric(random, max(least, (mean+3)/4), float64(mean)))
}

// within checks the value of a flag.
func within[T int | float64](flag string, value, least, most T) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("--%s must lie between %v and %v", flag, least, most)
}

func between(random *rand.Rand, lo, hi int) int { return lo + random.IntN(hi-lo+1) }

// list writes an array, in MiniZinc and FlatZinc alike.
func list[T int | string](of []T) string { return "[" + items(of) + "]" }

// items writes a list without its brackets.
func items[T int | string](of []T) string {
	texts := make([]string, len(of))
	for i, item := range of {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, ", ")
}

// matrix writes a MiniZinc array of two dimensions, a row to a line.
func matrix[T int | string](rows [][]T) string {
	var text strings.Builder
	for _, row := range rows {
		fmt.Fprintf(&text, "\n  %s |", items(row))
	}
	return "[|" + text.String() + "]"
}

// numbered returns count names, which count from 1.
func numbered(prefix string, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint(prefix, i+1)
	}
	return names
}

// declare writes count variables over a domain, and returns their names.
func declare(text *strings.Builder, prefix string, count, lo, hi int) []string {
	names := numbered(prefix, count)
	for _, name := range names {
		fmt.Fprintf(text, "var %d..%d: %s;\n", lo, hi, name)
	}
	return names
}
