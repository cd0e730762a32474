package flatzinc

import (
	"fmt"
	"strings"
	"sync"
	"testing"
)

func mustChecker(t testing.TB, m *Model) *Checker {
	t.Helper()
	checker, err := NewChecker(m)
	if err != nil {
		t.Fatal(err)
	}
	return checker
}

func TestNewCheckerFaults(t *testing.T) {
	for _, c := range []struct{ items, want string }{
		{"constraint int_near(x,1);" + satisfy, `m:2: unknown constraint "int_near"`},
		{"constraint int_le(x);" + satisfy, "m:2: int_le takes 2 arguments, not 1"},
		{"constraint bool_xor(b);" + satisfy, "m:2: bool_xor takes 2 or 3 arguments, not 1"},
		{"constraint int_le(x,b);" + satisfy, `m:2: argument 2 of int_le must be an integer, not the Boolean variable "b"`},
		{"constraint int_le(1.5,x);" + satisfy, "m:2: argument 1 of int_le must be an integer, not a float"},
		{"constraint bool_eq(b,1);" + satisfy, "m:2: argument 2 of bool_eq must be a Boolean, not an integer"},
		{"constraint set_in(x,[1]);" + satisfy, "m:2: argument 2 of set_in must be a constant set, not an array"},
		{"constraint bool_clause(b,[]);" + satisfy, "m:2: argument 1 of bool_clause must be an array of Booleans, not the Boolean variable"},
		{"constraint array_int_maximum(x,a); constraint int_lin_eq(a,a,0);" + satisfy,
			`m:2: argument 1 of int_lin_eq must be an array of integer constants, not an array with the integer variable "x"`},
		{"constraint int_lin_le_imp([1],a,0,b);" + satisfy, "m:2: int_lin_le_imp: the coefficients and the variables differ in number: 1 and 2"},
		{"solve minimize a;", "m:2: the objective must be a number, not an array"},
		{"solve maximize b;", `m:2: the objective must be a number, not the Boolean variable "b"`},
	} {
		_, err := NewChecker(mustRead(t, ReadText, "var int: x; var bool: b; array [1..2] of var int: a = [1,x];\n"+c.items))
		wantFault(t, err, c.want)
	}
}

func TestCheckNamesTheViolation(t *testing.T) {
	checker := mustChecker(t, mustRead(t, ReadText, "var {1,3}: x; var 1..3: y;\nconstraint int_le(x,y);\nconstraint int_ne(x,y);"+satisfy))
	if err := checker.Check(Assignment{1, 2}); err != nil {
		t.Error(err)
	}
	wantFault(t, checker.Check(Assignment{1}), "m: the assignment has 1 values for 2 variables")
	wantFault(t, checker.Check(Assignment{2, 3}), `m: the value 2 is outside the domain of "x"`)
	wantFault(t, checker.Check(Assignment{3, 3}), "m:3: the constraint int_ne is violated")
}

func TestLongTableIsCheckedAlikeEveryTime(t *testing.T) {
	const side = 20
	isListed := func(x, y int64) bool { return (x*y+x)%3 == 0 }
	var cells []string
	for y := range int64(side) {
		for x := int64(side - 1); x >= 0; x-- {
			if isListed(x, y) {
				cells = append(cells, fmt.Sprint(x), fmt.Sprint(y))
			}
		}
	}
	text := "var int: x; var int: y; constraint seapearl_table_int([x,y],[" + strings.Join(cells, ",") + "]);"
	checker := mustChecker(t, mustRead(t, ReadText, text+satisfy))
	for x := range int64(side) {
		for y := range int64(side) {
			if err := checker.Check(Assignment{x, y}); (err == nil) != isListed(x, y) {
				t.Errorf("(%d, %d) gave %v", x, y, err)
			}
		}
	}
}

func TestCheckFromManyGoroutines(t *testing.T) {
	m := mustRead(t, ReadText, generate(1, 100).text)
	checker := mustChecker(t, m)
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			if err := checker.Check(make(Assignment, len(m.Variables))); err != nil {
				t.Error(err)
			}
		})
	}
	workers.Wait()
}

func BenchmarkChecker(b *testing.B) {
	const constraints = 1e6
	m := mustRead(b, ReadText, generate(1, constraints/4).text)
	b.Run("New", func(b *testing.B) {
		for b.Loop() {
			mustChecker(b, m)
		}
	})
	b.Run("Check", func(b *testing.B) {
		checker, zeros := mustChecker(b, m), make(Assignment, len(m.Variables))
		b.ReportAllocs()
		for b.Loop() {
			if err := checker.Check(zeros); err != nil {
				b.Fatal(err)
			}
		}
	})
}
