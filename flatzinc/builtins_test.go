package flatzinc

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/seapearl/seapearl-go/model"
)

// builtinCases has, for each name, arguments that satisfy it and arguments that do not.
// M stands for MaxInt, and t and f for the Booleans.
var builtinCases = map[string]struct{ holds, fails string }{
	"int_eq":                 {"2,2", "2,3"},
	"int_ne":                 {"2,3", "2,2"},
	"int_le":                 {"2,2 -M,M", "3,2"},
	"int_lt":                 {"1,2", "2,2"},
	"bool_eq":                {"t,t f,f", "t,f"},
	"bool_ne":                {"t,f", "t,t"},
	"bool_not":               {"f,t", "f,f"},
	"bool_le":                {"f,t t,t", "t,f"},
	"bool_lt":                {"f,t", "t,t f,f"},
	"bool_and":               {"t,t,t t,f,f", "t,f,t t,t,f"},
	"bool_or":                {"t,f,t f,f,f", "f,f,t f,t,f"},
	"bool_xor":               {"t,f t,f,t t,t,f", "t,t t,t,t f,t,f"},
	"bool_xor_reif":          {"t,f,t", "t,t,t"},
	"bool_and_imp":           {"t,t,f t,t,t", "t,f,t"},
	"bool_or_imp":            {"t,f,f t,f,t", "f,f,t"},
	"bool_xor_imp":           {"t,f,f t,f,t", "t,t,t"},
	"array_bool_and":         {"[],t [t,f],f", "[t,f],t [t],f"},
	"array_bool_or":          {"[],f [f,t],t", "[],t [t],f"},
	"array_bool_xor":         {"[t] [t,t,f,t]", "[] [t,t]"},
	"array_bool_and_imp":     {"[t],f [t],t", "[t,f],t"},
	"array_bool_or_imp":      {"[t],f [f,t],t", "[f],t"},
	"array_bool_xor_reif":    {"[t],t [t,t],f", "[t],f [t,t],t"},
	"array_bool_xor_imp":     {"[t],f [t],t", "[t,t],t"},
	"bool_clause":            {"[f,t],[] [],[t,f]", "[],[] [f],[t]"},
	"set_in":                 {"3,{1,3} M,0..infinity", "2,{1,3} 0,{}"},
	"int_lin_eq":             {"[],[],0 [M,M,1],[M,-M,5],5", "[M],[4],0 [2],[3],5"},
	"int_lin_ne":             {"[M],[4],0", "[2],[3],6"},
	"int_lin_le":             {"[2,-1],[3,1],5 [M],[-M],-M", "[2],[3],5 [M,M],[1,1],0"},
	"bool_lin_eq":            {"[2,3],[t,f],2", "[2,3],[t,t],2"},
	"bool_lin_le":            {"[2,3],[t,f],2", "[M,M],[t,t],M"},
	"bool2int":               {"t,1 f,0", "t,2 f,1"},
	"int_abs":                {"-3,3 3,3 -M,M", "-3,-3 3,-3"},
	"int_plus":               {"M,-M,0 1,2,3", "M,M,-M 1,2,4"},
	"int_times":              {"-2,3,-6", "M,4,0 M,M,0"},
	"int_div":                {"-7,2,-3 7,-2,-3 -M,-1,M", "-7,2,-4 0,0,0"},
	"int_mod":                {"-7,2,-1 7,-2,1", "-7,2,1 0,0,0"},
	"int_min":                {"1,2,1", "1,2,2"},
	"int_max":                {"1,2,2", "1,2,1"},
	"int_pow":                {"0,0,1 0,M,0 2,62,M -2,3,-8 2,-1,0 1,-5,1 -1,-1,-1 -1,-2,1 -1,M,1", "0,-1,0 2,64,0 2,M,0 2,3,6"},
	"int_pow_fixed":          {"3,2,9", "3,2,8"},
	"array_int_element":      {"2,[5,6],6", "0,[5,6],5 3,[5,6],6 1,[5,6],6"},
	"array_var_int_element":  {"1,[5],5", "1,[],0"},
	"array_bool_element":     {"2,[f,t],t", "1,[f,t],t"},
	"array_var_bool_element": {"1,[f],f", "M,[f],f"},
	"array_int_maximum":      {"3,[1,3]", "4,[1,3] 1,[1,3] 0,[]"},
	"array_int_minimum":      {"1,[1,3]", "0,[1,3] 3,[1,3] 0,[]"},
}

func TestBuiltins(t *testing.T) {
	spellOut := strings.NewReplacer("infinity", "infinity", "M", fmt.Sprint(int64(model.MaxInt)), "t", "true", "f", "false")
	untested := Builtins()
	expect := func(name, args string, want bool) {
		m := mustRead(t, ReadText, "constraint "+name+"("+spellOut.Replace(args)+");"+satisfy)
		checker := mustChecker(t, m)
		var err error
		allocations := testing.AllocsPerRun(1, func() { err = checker.Check(nil) })
		if (err == nil) != want || want && allocations > 0 {
			t.Errorf("%s(%s): got %v and %v allocations, want it to hold: %v", name, args, err, allocations, want)
		}
		untested = slices.DeleteFunc(untested, func(p Predicate) bool {
			return p.Name == name && len(p.Params) == len(m.Constraints[0].Args)
		})
	}
	for name, c := range builtinCases {
		isRelation := slices.ContainsFunc(relations(), func(p Predicate) bool { return p.Name == name })
		for list, holds := range map[string]bool{c.holds: true, c.fails: false} {
			for args := range strings.FieldsSeq(list) {
				expect(name, args, holds)
				if isRelation {
					expect(name+"_reif", args+",t", holds)
					expect(name+"_reif", args+",f", !holds)
					expect(name+"_imp", args+",t", holds)
					expect(name+"_imp", args+",f", true)
				}
			}
		}
	}
	for _, p := range untested {
		t.Errorf("%s with %d arguments has no case", p.Name, len(p.Params))
	}
}

func TestWideSumsAgreeWithBigIntegers(t *testing.T) {
	number := rapid.OneOf(rapid.Int64(), rapid.SampledFrom([]int64{math.MinInt64, math.MaxInt64, model.MaxInt, -model.MaxInt, -1, 0, 1}))
	rapid.Check(t, func(r *rapid.T) {
		sum, exact := wide{}, new(big.Int)
		for range rapid.IntRange(0, 40).Draw(r, "terms") {
			a, b, bound := number.Draw(r, "a"), number.Draw(r, "b"), number.Draw(r, "bound")
			sum = sum.addProduct(a, b)
			exact.Add(exact, new(big.Int).Mul(big.NewInt(a), big.NewInt(b)))
			for _, v := range []int64{bound, exact.Int64()} {
				if got, want := sum.compare(v), exact.Cmp(big.NewInt(v)); got != want {
					r.Fatalf("%v against %d: got %d, want %d", exact, v, got, want)
				}
			}
		}
	})
}
