package flatzinc

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/seapearl/seapearl-go/model"
)

var sumPredicates = [...]string{model.AtMost: "int_lin_le", model.Equal: "int_lin_eq", model.Unequal: "int_lin_ne"}

// SumItem is a linear constraint on named variables, for programs that write FlatZinc text.
type SumItem struct {
	Coefs      []int
	Names      []string
	Comparison model.Comparison
	Constant   int
	// Defines names the variable that follows from the others, if any.
	Defines string
}

// String returns the constraint item.
func (s SumItem) String() string {
	coefs := make([]string, len(s.Coefs))
	for i, coef := range s.Coefs {
		coefs[i] = strconv.Itoa(coef)
	}
	var annotation string
	if s.Defines != "" {
		annotation = " :: defines_var(" + s.Defines + ")"
	}
	return fmt.Sprintf("constraint %s([%s], [%s], %d)%s;",
		sumPredicates[s.Comparison], strings.Join(coefs, ", "), strings.Join(s.Names, ", "), s.Constant, annotation)
}
