package main

import (
	"slices"
	"strings"
	"testing"
)

// checkedWeeks returns the plan, having held it against the rules.
func checkedWeeks(t *testing.T, r *roster) (weeks []string) {
	t.Helper()
	for person, name := range staff {
		week := r.week(person)
		if days-strings.Count(week, ".") > mostShifts || strings.Contains(week, "NE") || strings.Contains(week, "NL") {
			t.Errorf("%s lacks rest in %s", name, week)
		}
		weeks = append(weeks, week)
	}
	for day := range days {
		var shifts []byte
		for _, week := range weeks {
			shifts = append(shifts, week[day])
		}
		slices.Sort(shifts)
		if string(shifts) != "...EELN" {
			t.Errorf("day %d has the shifts %s", day, shifts)
		}
	}
	return weeks
}

func TestARepairCoversTheAbsence(t *testing.T) {
	r := newRoster()
	if err := r.solve(t.Context()); err != nil || r.plan.Objective != 1 {
		t.Fatalf("got up to %d nights each and the error %v, want 1", r.plan.Objective, err)
	}
	before := checkedWeeks(t, r)
	day := strings.Index(before[0], "N")
	if err := r.repair(t.Context(), 0, day); err != nil {
		t.Fatal(err)
	}
	after := checkedWeeks(t, r)
	if after[0][day] != '.' {
		t.Errorf("the absent person has the week %s", after[0])
	}
	var changes int64
	for person := range staff {
		for day := range days {
			if before[person][day] != after[person][day] {
				changes++
			}
		}
	}
	// At worst the stand-in hands on the shift after that night, and whoever takes that another.
	if changes != r.plan.Objective || changes > 6 {
		t.Errorf("%d shifts changed, and the objective is %d", changes, r.plan.Objective)
	}
}

func TestARepairThatCannotBeMadeIsAnError(t *testing.T) {
	r := newRoster()
	err := r.solve(t.Context())
	for person := 0; person < 4 && err == nil; person++ {
		err = r.repair(t.Context(), person, 0)
	}
	if err == nil || !strings.Contains(err.Error(), "unsatisfiable") {
		t.Errorf("three people for four shifts gave the error %v", err)
	}
}
