package routing

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// unit is the model's number of steps to a unit of time or cost.
const unit = 100

// Instance is a routing problem. Its fleet is in order of rising capacity and price.
type Instance struct {
	Places     []Place
	Fleet      []Vehicle
	PayWaiting bool
}

func (in *Instance) distance(i, j int) int {
	dx, dy := in.Places[i].X-in.Places[j].X, in.Places[i].Y-in.Places[j].Y
	return int(math.Ceil(unit * math.Sqrt(float64(dx*dx+dy*dy))))
}

// price returns what the vehicle for a route costs, or false if none can drive it.
func (in *Instance) price(route []int) (int, bool) {
	at := 0
	load := 0
	time := unit * in.Places[0].Ready
	for _, to := range route {
		p := in.Places[to]
		time = max(time+in.distance(at, to), unit*p.Ready)
		if time > unit*p.Due {
			return 0, false
		}
		at = to
		load += p.Demand
		time += unit * p.Service
	}
	fit := slices.IndexFunc(in.Fleet, func(v Vehicle) bool { return v.Capacity >= load })
	if fit < 0 || time+in.distance(at, 0) > unit*in.Places[0].Due {
		return 0, false
	}
	return unit * in.Fleet[fit].Price, true
}

// Check requires that each customer can be served.
func (in *Instance) Check() error {
	for i, p := range in.Places[1:] {
		if largest := in.Fleet[len(in.Fleet)-1].Capacity; p.Demand < 1 || p.Demand > largest {
			return fmt.Errorf("customer %d has the demand %d, which is not from 1 to %d", i+1, p.Demand, largest)
		}
		if _, ok := in.price([]int{i + 1}); !ok {
			return fmt.Errorf("customer %d cannot be served in time, even by a vehicle of its own", i+1)
		}
	}
	return nil
}

// Data returns an instance that passes Check as the text of a .dzn file.
func (in *Instance) Data() string {
	var text strings.Builder
	fmt.Fprintf(&text, "customers = %d;\n", len(in.Places)-1)
	column := func(name string, of func(Place) int) {
		fmt.Fprintf(&text, "%s = array1d(Place, %s);\n", name, list(in.Places, of))
	}
	column("x", func(p Place) int { return p.X })
	column("y", func(p Place) int { return p.Y })
	column("demand", func(p Place) int { return p.Demand })
	column("ready", func(p Place) int { return p.Ready })
	column("due", func(p Place) int { return p.Due })
	column("service", func(p Place) int { return p.Service })
	fmt.Fprintf(&text, "capacity = %s;\n", list(in.Fleet, func(v Vehicle) int { return v.Capacity }))
	fmt.Fprintf(&text, "price = %s;\n", list(in.Fleet, func(v Vehicle) int { return v.Price }))
	fmt.Fprintf(&text, "pay_waiting = %t;\n", in.PayWaiting)
	fmt.Fprintf(&text, "first_next = %s;\n", list(in.savings()[1:], func(next int) int { return next }))
	return text.String()
}

func list[T Place | Vehicle | int](items []T, of func(T) int) string {
	numbers := make([]string, len(items))
	for i, item := range items {
		numbers[i] = strconv.Itoa(of(item))
	}
	return "[" + strings.Join(numbers, ", ") + "]"
}
