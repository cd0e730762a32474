package simplex

import "math"

func powerOfTwo(x float64) float64 { return math.Ldexp(1, math.Ilogb(x*math.Sqrt2)) }

// Scales returns a scale for each column that brings the entries of the rows near to 1,
// by geometric means.
func Scales(width int, rows [][]Entry) []float64 {
	const passes = 3
	scales, least, most := make([]float64, width), make([]float64, width), make([]float64, width)
	for j := range scales {
		scales[j] = 1
	}
	for range passes {
		for j := range scales {
			least[j], most[j] = math.MaxFloat64, 0
		}
		for _, row := range rows {
			lo, hi := math.MaxFloat64, 0.0
			for _, e := range row {
				size := math.Abs(e.Value) * scales[e.Index]
				lo, hi = min(lo, size), max(hi, size)
			}
			factor := 1 / math.Sqrt(lo*hi)
			for _, e := range row {
				size := math.Abs(e.Value) * factor
				least[e.Index], most[e.Index] = min(least[e.Index], size), max(most[e.Index], size)
			}
		}
		for j := range scales {
			if most[j] > 0 {
				scales[j] = powerOfTwo(1 / math.Sqrt(least[j]*most[j]))
			}
		}
	}
	return scales
}
