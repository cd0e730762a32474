package family

import (
	"cmp"
	"fmt"
	"math/rand/v2"
)

// Roster draws wards whose contracts add up to about the cover that is needed. Rest is always
// allowed, so every instance has a solution.
type Roster struct {
	People int  `default:"30" placeholder:"N" help:"The number of people."`
	Weeks  int  `default:"4" placeholder:"W" help:"The number of weeks."`
	Shifts int  `default:"3" placeholder:"S" help:"The number of shifts in a day."`
	Broad  bool `help:"Take these as the means of geometric distributions."`
}

const (
	maxPeople, maxWeeks, maxShifts = 1_000, 52, 9
	week, weekend                  = 7, 2
	// A person has a wish for one day in wishEvery, and half of the wishes are for rest.
	wishEvery, noWish = 4, -1
	// A day of the weekend needs this share of a weekday's cover.
	weekendCover = 0.75
)

// Validate implements Family.
func (r Roster) Validate() error {
	return cmp.Or(within("people", r.People, 1, maxPeople), within("weeks", r.Weeks, 1, maxWeeks), within("shifts", r.Shifts, 1, maxShifts))
}

// Data implements Family.
func (r Roster) Data(random *rand.Rand) string {
	if r.Broad {
		r.People = around(random, r.People, 1, maxPeople)
		r.Weeks = around(random, r.Weeks, 1, maxWeeks)
		r.Shifts = around(random, r.Shifts, 1, maxShifts)
	}
	days := week * r.Weeks
	var contracts, stretches []int
	var leaves []string
	var wishes [][]int
	duties := 0
	for range r.People {
		first := between(random, 1, days)
		last := min(days, first+between(random, 0, r.Weeks))
		contract := between(random, 3, 5) * (days - (last - first + 1)) / week
		duties += contract
		contracts = append(contracts, contract)
		stretches = append(stretches, between(random, 4, 6))
		leaves = append(leaves, fmt.Sprintf("%d..%d", first, last))
		wishes = append(wishes, r.wishes(random))
	}
	return fmt.Sprintf("people = %d;\nweeks = %d;\nshifts = %d;\nneeded = %s;\ncontract = %s;\nlongest_stretch = %s;\nleave = %s;\nwish = %s;\n",
		r.People, r.Weeks, r.Shifts, matrix(r.cover(random, duties)), list(contracts), list(stretches), list(leaves), matrix(wishes))
}

func (r Roster) wishes(random *rand.Rand) []int {
	wishes := make([]int, week*r.Weeks)
	for d := range wishes {
		switch random.IntN(2 * wishEvery) {
		case 0:
			wishes[d] = 0
		case 1:
			wishes[d] = between(random, 1, r.Shifts)
		default:
			wishes[d] = noWish
		}
	}
	return wishes
}

// cover spreads so many duties over the days, and more of them on early shifts than on late ones.
func (r Roster) cover(random *rand.Rand, duties int) [][]int {
	weekday := float64(duties) / float64(r.Weeks) / (week - weekend + weekend*weekendCover)
	needed := make([][]int, week*r.Weeks)
	for d := range needed {
		people := weekday
		if d%week >= week-weekend {
			people *= weekendCover
		}
		needed[d] = make([]int, r.Shifts)
		for range int(people + random.Float64()) {
			needed[d][min(random.IntN(r.Shifts), random.IntN(2*r.Shifts))]++
		}
	}
	return needed
}
