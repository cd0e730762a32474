package routing

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

const heading = "X1\n\nVEHICLE\nNUMBER CAPACITY\n 25 200\n\nCUSTOMER\nCUST NO. XCOORD. YCOORD. DEMAND READY TIME DUE DATE SERVICE TIME\n"

func TestAnyLineEndAndSpacing(t *testing.T) {
	text := heading + "0 5 5 0 0 99 0\n1 -2 3.00 4 5 60 7\n"
	want := []Place{{5, 5, 0, 0, 99, 0}, {-2, 3, 4, 5, 60, 7}}
	for _, change := range [][2]string{{"", ""}, {"\n", "\r\n"}, {"\n", "\r"}, {" ", "\t  "}, {"\n", " \n\n "}, {heading, "\ufeff"}} {
		if got, err := ParseSolomon(strings.ReplaceAll(text, change[0], change[1])); err != nil || !slices.Equal(got, want) {
			t.Errorf("with %q: got %v, %v", change, got, err)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for row, want := range map[string]string{
		"":                  "no customers",
		"1 0 0 4 5 60":      "line 10: 6 values, expected 7",
		"2 0 0 4 5 60 7":    "line 10: customer number 2, expected 1",
		"1 0.5 0 4 5 60 7":  `line 10: the x "0.5" is not a whole number`,
		"1 0 0 NaN 5 60 7":  `line 10: the demand "NaN" is not a whole number`,
		"1 0 0 4 61 60 7":   "line 10: the ready time 61 is after the due date 60",
		"1 0 0 201 5 60 7":  "customer 1 has the demand 201",
		"1 90 0 4 5 60 7":   "customer 1 cannot be served in time",
		"1 50 0 4 5 60 700": "customer 1 cannot be served in time",
	} {
		places, err := ParseSolomon(heading + "0 0 0 0 0 99 0\n" + row)
		if err == nil {
			err = (&Instance{Places: places, Fleet: []Vehicle{{200, 1}}}).Check()
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", row, err, want)
		}
	}
}

func TestSavingsJoinWhatFitsAndPays(t *testing.T) {
	in := Instance{Fleet: []Vehicle{{20, 10}, {40, 500}}, Places: []Place{
		{0, 0, 0, 0, 200, 0},
		{50, 0, 10, 100, 110, 0}, {50, 1, 10, 50, 60, 0}, // together, and only in this order
		{50, 9, 10, 0, 150, 0},                         // would need the dear vehicle
		{-50, 0, 5, 50, 50, 9}, {-50, 0, 5, 50, 50, 9}, // at the same time
	}}
	if got, want := in.savings()[1:], []int{0, 1, 0, 0, 0}; !slices.Equal(got, want) {
		t.Errorf("the successors are %v, want %v", got, want)
	}
}

func TestFleetsAreChecked(t *testing.T) {
	for text, valid := range map[string]bool{"30:50,50:50": true, "30:0": true, "30": false, "0:5": false, "30:5x": false, "50:8,30:9": false, "30:9,50:8": false} {
		var fleet []Vehicle
		var err error
		for pair := range strings.SplitSeq(text, ",") {
			fleet = append(fleet, Vehicle{})
			err = errors.Join(err, fleet[len(fleet)-1].UnmarshalText([]byte(pair)), CheckFleet(fleet))
		}
		if (err == nil) != valid {
			t.Errorf("%s: %v", text, err)
		}
	}
}
