// Command roster plans a week of shifts, and repairs the plan with the fewest changes when someone is absent.
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/search"
)

// The shifts.
const (
	off = iota
	early
	late
	night
)

const days, mostShifts = 7, 5

var staff = []string{"Ada", "Ben", "Cleo", "Dev", "Eve", "Finn", "Gus"}

type roster struct {
	builder *model.Builder
	shifts  [][]model.Expr // by person and day
	plan    search.Solution
}

func main() {
	ctx := context.Background()
	r := newRoster()
	if err := r.solve(ctx); err != nil {
		log.Fatal(err)
	}
	r.print()
	if err := r.repair(ctx, 0, 2, 3, 4); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("\n%s is absent from Wednesday to Friday, which changes %d shifts:\n", staff[0], r.plan.Objective)
	r.print()
}

// newRoster covers every day, and shares the nights out evenly.
func newRoster() *roster {
	b := model.NewBuilder()
	r := &roster{builder: b}
	var nights []model.Expr
	for _, name := range staff {
		week := b.Ints(name, days, off, night)
		b.Require(b.Count(week, off).Ge(model.Const(days - mostShifts)))
		for day := 1; day < days; day++ {
			b.RequireIf(b.Truth(week[day-1].In(night)), week[day].In(night, off))
		}
		nights = append(nights, b.Count(week, night))
		r.shifts = append(r.shifts, week)
	}
	for day := range days {
		var everyone []model.Expr
		for _, week := range r.shifts {
			everyone = append(everyone, week[day])
		}
		b.Cardinality(everyone, []int64{early, late, night}, model.Consts(2, 1, 1))
	}
	b.Minimize(b.Max(nights...))
	return r
}

// repair extends the model by an absence, and solves it again from the present plan.
func (r *roster) repair(ctx context.Context, person int, absent ...int) error {
	b := r.builder
	for _, day := range absent {
		b.Require(r.shifts[person][day].In(off))
	}
	var changed []model.Bool
	for _, week := range r.shifts {
		for _, shift := range week {
			planned := model.Const(r.plan.Value(shift))
			changed = append(changed, b.Truth(shift.Ne(planned)))
		}
	}
	b.Minimize(model.CountTrue(changed...))
	b.StartFrom(r.plan.Answer)
	return r.solve(ctx)
}

func (r *roster) solve(ctx context.Context) error {
	solver, err := search.New(r.builder, search.Options{})
	if err != nil {
		return err
	}
	plan, err := solver.Solve(ctx)
	if err != nil {
		return err
	}
	if status := solver.Status(); status != search.Satisfied && status != search.Complete {
		return fmt.Errorf("no roster: the status is %v", status)
	}
	r.plan = plan
	return nil
}

// week spells a person's shifts, a letter a day.
func (r *roster) week(person int) string {
	var letters []byte
	for _, shift := range r.shifts[person] {
		letters = append(letters, ".ELN"[r.plan.Value(shift)])
	}
	return string(letters)
}

func (r *roster) print() {
	for person, name := range staff {
		fmt.Printf("%-5s %s\n", name, r.week(person))
	}
}
