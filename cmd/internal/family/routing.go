package family

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/seapearl/seapearl-go/cmd/internal/routing"
)

// Routing draws customers in the manner of class R1 of Solomon (1987): uniform places around a
// central depot, and a short day. A window is narrow, wide or the whole day.
type Routing struct {
	Customers  int
	Fleet      []routing.Vehicle
	PayWaiting bool
	Broad      bool
}

// A customer in a corner can still be served within the day.
const (
	maxCustomers           = 1_000
	townSize, day, service = 70, 230, 10
	maxDemand              = 30
)

// Validate implements Family.
func (r Routing) Validate() error {
	return cmp.Or(within("customers", r.Customers, 1, maxCustomers), routing.CheckFleet(r.Fleet))
}

func (r Routing) draw(random *rand.Rand) *routing.Instance {
	if r.Broad {
		r.Customers = around(random, r.Customers, 1, maxCustomers)
	}
	depot := routing.Place{X: townSize / 2, Y: townSize / 2, Due: day}
	places := []routing.Place{depot}
	for range r.Customers {
		p := routing.Place{X: between(random, 0, townSize), Y: between(random, 0, townSize), Service: service}
		p.Demand = between(random, 1, min(maxDemand, r.Fleet[len(r.Fleet)-1].Capacity))
		drive := int(math.Ceil(math.Hypot(float64(p.X-depot.X), float64(p.Y-depot.Y))))
		last := day - service - drive
		middle := between(random, drive, last)
		reach := []int{5, 15, 30, day}[random.IntN(4)]
		p.Ready, p.Due = max(0, middle-reach), min(last, middle+reach)
		places = append(places, p)
	}
	return &routing.Instance{Places: places, Fleet: r.Fleet, PayWaiting: r.PayWaiting}
}

// Data implements Family.
func (r Routing) Data(random *rand.Rand) string { return r.draw(random).Data() }
