package model

import (
	"math"
	"strconv"
	"strings"
)

// LargestTied returns the size up to which declared bounds may widen a Tie. Gaps as fine as the
// model's own numbers can make are meant, and no tie may swallow them. A function can make any gap.
func (r *Reals) LargestTied() float64 {
	const shareOfGrain = 0.1
	if len(r.Functions) > 0 {
		return 0
	}
	grain, leverage := 1.0, 1.0
	for _, c := range r.Columns {
		grain = min(grain, lastPlace(c.Range.Min), lastPlace(c.Range.Max))
	}
	for i := range r.Rows {
		least, greatest := math.Inf(1), 0.0
		for _, t := range r.Rows[i].Terms {
			least = min(least, math.Abs(t.Coef))
			greatest = max(greatest, math.Abs(t.Coef))
		}
		if greatest > 0 {
			grain = min(grain, lastPlace(r.Rows[i].Constant)/greatest)
			leverage = max(leverage, greatest/least)
		}
	}
	return shareOfGrain * grain / leverage / tieShare
}

// lastPlace returns the worth of a number's last digit, or its size if it has so many that it was computed.
func lastPlace(x float64) float64 {
	const writtenDigits, denormal = 14, 1e-300
	if math.Abs(x) < denormal || math.IsInf(x, 0) {
		return math.Inf(1)
	}
	if x == math.Trunc(x) {
		return 1
	}
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
	decimals := max(len(digits)-len("1."), 0)
	if decimals >= writtenDigits {
		return math.Abs(x)
	}
	power, _ := strconv.Atoi(exponent) // FormatFloat wrote it
	return math.Pow10(power - decimals)
}
