package tests

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var explainCases = flag.Uint64("explain.cases", 6, "the number of random models to explain")

// A random model has x[1..width] over 0..width-1, and then one loop over i in 1..turns on each line.
const width, turns = 4, 2

type point [width + 1]int // from 1

// body is the inside of a loop, with its meaning.
type body struct {
	text  string
	holds func(x point, i int) bool
}

func randomBody(random *rand.Rand) body {
	j, k := 1+random.IntN(width), random.IntN(width)
	bodies := []body{
		{fmt.Sprintf("x[i] < x[%d]", j), func(x point, i int) bool { return x[i] < x[j] }},
		{fmt.Sprintf("x[i + 2] != %d", k), func(x point, i int) bool { return x[i+2] != k }},
		{fmt.Sprintf("x[i] + x[i + 2] = %d", j), func(x point, i int) bool { return x[i]+x[i+2] == j }},
		{fmt.Sprintf(`x[i] > 0 /\ x[%d] > 0 -> x[i + 1] = %d`, j, k), func(x point, i int) bool { return x[i] == 0 || x[j] == 0 || x[i+1] == k }},
		{fmt.Sprintf("x[x[i]] = %d", k), func(x point, i int) bool { return x[i] > 0 && x[x[i]] == k }},
		{fmt.Sprintf("x[%d] div x[i + 1] = 1", j), func(x point, i int) bool { return x[i+1] > 0 && x[j]/x[i+1] == 1 }},
		{"all_different(x[i..i + 2])", func(x point, i int) bool { return x[i] != x[i+1] && x[i] != x[i+2] && x[i+1] != x[i+2] }},
		{"increasing(x[i..i + 2])", func(x point, i int) bool { return slices.IsSorted(x[i : i+3]) }},
		{fmt.Sprintf("max(x[i..i + 2]) = %d", k), func(x point, i int) bool { return slices.Max(x[i:i+3]) == k }},
		{"exists(j in 3..4)(x[j] = x[i] + 1)", func(x point, i int) bool { return x[3] == x[i]+1 || x[4] == x[i]+1 }},
	}
	return bodies[random.IntN(len(bodies))]
}

// brokenSets returns, for each assignment, the instances that it breaks, as bits.
func brokenSets(bodies []body) []uint {
	var sets []uint
	var visit func(x point, at int)
	visit = func(x point, at int) {
		if at <= width {
			for x[at] = range width {
				visit(x, at+1)
			}
			return
		}
		var broken uint
		for instance := range turns * len(bodies) {
			if !bodies[instance/turns].holds(x, instance%turns+1) {
				broken |= 1 << instance
			}
		}
		sets = append(sets, broken)
	}
	visit(point{}, 1)
	return sets
}

func (list explained) bits() (set uint) {
	for _, c := range list {
		i, _ := strconv.Atoi(c.Loops[0].Value)
		set |= 1 << (turns*(c.Line-2) + i - 1)
	}
	return set
}

func TestExplainMatchesBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range *explainCases {
		random := rand.New(rand.NewPCG(seed, 0))
		var source strings.Builder
		fmt.Fprintf(&source, "include \"globals.mzn\"; array[1..%d] of var 0..%d: x;\n", width, width-1)
		bodies := make([]body, 3+random.IntN(4))
		for i := range bodies {
			bodies[i] = randomBody(random)
			fmt.Fprintf(&source, "constraint forall(i in 1..%d)(%s);\n", turns, bodies[i].text)
		}
		printed := succeed(t, direct(t, "explain", "--json", writeFile(t, t.TempDir(), "m.mzn", source.String()))).stdout
		var e explanation
		if err := json.Unmarshal([]byte(printed), &e); err != nil {
			t.Fatal(err, printed)
		}
		if fault := e.fault(brokenSets(bodies)); fault != "" {
			t.Errorf("seed %d: %s\n%s%s", seed, fault, source.String(), printed)
		}
	}
}

func (e explanation) fault(sets []uint) string {
	canHold := func(set uint) bool {
		return slices.ContainsFunc(sets, func(broken uint) bool { return broken&set == 0 })
	}
	if e.Status == "satisfiable" && slices.Contains(sets, 0) {
		return ""
	}
	conflict, dropped := e.Conflict.Constraints.bits(), e.Repair.Drop.bits()
	if canHold(conflict) {
		return "the conflict can hold"
	}
	for rest := conflict; rest != 0; rest &= rest - 1 {
		if !canHold(conflict &^ (rest & -rest)) {
			return "the conflict is not minimal"
		}
	}
	isSmaller := func(broken uint) bool { return bits.OnesCount(broken) < len(e.Repair.Drop) }
	if !canHold(^dropped) || slices.ContainsFunc(sets, isSmaller) {
		return "the set to drop is not a smallest one"
	}
	return ""
}
