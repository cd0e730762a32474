// Package routing makes data for examples/routing, and reads files in Solomon's format.
package routing

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// maxNumber keeps squared distances and costs far from overflow.
const maxNumber = 10_000_000

// Place is the depot or a customer.
type Place struct{ X, Y, Demand, Ready, Due, Service int }

var columns = []string{"customer number", "x", "y", "demand", "ready time", "due date", "service time"}

// ParseSolomon returns the depot and then the customers. It passes over the heading, whose
// fleet of equal vehicles is not used.
func ParseSolomon(text string) ([]Place, error) {
	var places []Place
	for n, line := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n", "\ufeff", "").Replace(text), "\n") {
		fields := strings.Fields(line)
		if len(fields) == 0 || len(places) == 0 && isHeading(fields) {
			continue
		}
		place, err := parseRow(fields, len(places))
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", n+1, err)
		}
		places = append(places, place)
	}
	if len(places) < 2 {
		return nil, errors.New("no customers: expected rows of " + strings.Join(columns, ", ") + ", separated by spaces")
	}
	return places, nil
}

func isHeading(fields []string) bool {
	_, err := strconv.ParseFloat(fields[0], 64)
	return err != nil || len(fields) <= 2
}

func parseRow(fields []string, number int) (Place, error) {
	if len(fields) != len(columns) {
		return Place{}, fmt.Errorf("%d values, expected %d: %s", len(fields), len(columns), strings.Join(columns, ", "))
	}
	row := make([]int, len(fields))
	for i, field := range fields {
		value, err := strconv.ParseFloat(field, 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) > maxNumber {
			return Place{}, fmt.Errorf("the %s %q is not a whole number up to %d", columns[i], field, maxNumber)
		}
		row[i] = int(value)
	}
	p := Place{row[1], row[2], row[3], row[4], row[5], row[6]}
	switch {
	case row[0] != number:
		return p, fmt.Errorf("customer number %d, expected %d: rows count up from the depot, which is 0", row[0], number)
	case slices.Min(row[3:]) < 0:
		return p, errors.New("a demand or a time is negative")
	case p.Ready > p.Due:
		return p, fmt.Errorf("the ready time %d is after the due date %d", p.Ready, p.Due)
	}
	return p, nil
}
