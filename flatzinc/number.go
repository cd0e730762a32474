package flatzinc

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/model"
)

// isRoundedMaximum recognises the largest float when it is written with too few digits, and so rounded up.
func isRoundedMaximum(digits string) bool {
	return strings.HasPrefix(digits, "1.7976931348623") && strings.HasSuffix(digits, "e+308")
}

// parseNumber reads a number in any of its spellings, or says why it cannot.
// An infinity comes back as the integer ±Infinity.
func parseNumber(literal []byte) (value Expr, cause string) {
	digits, negative := strings.CutPrefix(string(literal), "-")
	sign := int64(-1)
	if !negative {
		digits, sign = strings.TrimPrefix(digits, "+"), 1
	}
	base := 10
	switch {
	case digits == "infinity":
		return Expr{sign * model.Infinity, Int}, ""
	case strings.HasPrefix(digits, "0x"):
		digits, base = digits[2:], 16
	case strings.HasPrefix(digits, "0o"):
		digits, base = digits[2:], 8
	case strings.ContainsAny(digits, ".eE") && isDigit(digits[0]):
		f, err := strconv.ParseFloat(digits, 64)
		if err != nil && isRoundedMaximum(digits) {
			return NewFloat(float64(sign) * math.MaxFloat64), ""
		}
		if err != nil {
			return Expr{}, quote(string(literal)) + " is not a 64-bit float"
		}
		return NewFloat(float64(sign) * f), ""
	}
	magnitude, err := strconv.ParseUint(digits, base, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax):
		return Expr{}, quote(string(literal)) + " is not a number"
	case magnitude > model.MaxInt:
		return Expr{}, "the number " + quote(string(literal)) + " is out of range: the limit is 2^62 either way"
	}
	return Expr{sign * int64(magnitude), Int}, ""
}

func isInfinite(number Expr) bool {
	return number.Kind == Int && (number.Value == model.Infinity || number.Value == -model.Infinity)
}

const strayInfinity = "infinity may only be the end of a range"
