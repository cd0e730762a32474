package routing

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Vehicle is a type of vehicle.
type Vehicle struct{ Capacity, Price int }

// UnmarshalText reads CAPACITY:PRICE.
func (v *Vehicle) UnmarshalText(text []byte) error {
	left, right, _ := strings.Cut(string(text), ":")
	capacity, leftErr := strconv.Atoi(left)
	price, rightErr := strconv.Atoi(right)
	if leftErr != nil || rightErr != nil || capacity < 1 || price < 0 || max(capacity, price) > maxNumber {
		return fmt.Errorf("%q is not CAPACITY:PRICE, in whole numbers up to %d", text, maxNumber)
	}
	*v = Vehicle{capacity, price}
	return nil
}

// CheckFleet requires each type to be larger than the one before, and no cheaper.
func CheckFleet(fleet []Vehicle) error {
	if len(fleet) == 0 {
		return errors.New("the fleet is empty")
	}
	for i, v := range fleet[1:] {
		if v.Capacity <= fleet[i].Capacity || v.Price < fleet[i].Price {
			return fmt.Errorf("list the fleet by rising capacity and price: %d:%d is out of order", v.Capacity, v.Price)
		}
	}
	return nil
}
