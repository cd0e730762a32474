package search_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/seapearl/seapearl-go/flatzinc"
)

// maxSpace bounds the assignments of a medium model's free variables, which the oracle walks.
const maxSpace = 20_000

var strengths = []string{"", " :: domain"}

// quantity is a variable of a medium model: free over values, or computed from earlier ones.
type quantity struct {
	values  []int64
	compute func(flatzinc.Assignment) int64
}

// medium writes a random model whose search has tens of conflicts, around a planted assignment
// that most of its constraints allow.
type medium struct {
	*rand.Rand
	vars, rules strings.Builder
	quantities  []quantity
	planted     flatzinc.Assignment
	// free and defined are integers, and flags the Booleans, each followed by its 0/1 integer.
	free, defined, flags []int
	wide                 bool // the objective has too many values to try one by one
}

func (m *medium) between(lo, hi int64) int64 { return lo + m.Int64N(hi-lo+1) }
func (m *medium) oneIn(n int) bool           { return m.IntN(n) == 0 }

func pick[T int | string](m *medium, items []T) T { return items[m.IntN(len(items))] }

func listOf[T int | int64](prefix string, items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(prefix, item)
	}
	return strings.Join(texts, ",")
}

func names(vars []int) string       { return "[" + listOf("x", vars) + "]" }
func numbers(values []int64) string { return "[" + listOf("", values) + "]" }

func (m *medium) numbers(n int, lo, hi int64) []int64 {
	values := make([]int64, n)
	for i := range values {
		values[i] = m.between(lo, hi)
	}
	return values
}

func (m *medium) post(format string, args ...any) {
	fmt.Fprintf(&m.rules, "constraint "+format+";\n", args...)
}

func (m *medium) declare(domain string, q quantity) int {
	v, output := len(m.quantities), ""
	if m.oneIn(3) {
		output = " :: output_var"
	}
	fmt.Fprintf(&m.vars, "var %s: x%d%s;\n", domain, v, output)
	if m.quantities = append(m.quantities, q); q.compute != nil {
		m.planted = append(m.planted, q.compute(m.planted))
	} else {
		m.planted = append(m.planted, q.values[m.IntN(len(q.values))])
	}
	return v
}

// define adds an integer that is a function of the others, in a domain that may cut it.
func (m *medium) define(compute func(flatzinc.Assignment) int64) int {
	at := compute(m.planted)
	reach := max(at, -at, 1000) << m.IntN(12)
	domain := pick(m, []string{"int", fmt.Sprintf("%d..%d", at-reach, at+reach)})
	if m.oneIn(12) {
		domain = "{" + listOf("", append(m.numbers(40, at-15, at+15), at)) + "}"
	}
	m.defined = append(m.defined, m.declare(domain, quantity{compute: compute}))
	return len(m.quantities) - 1
}

func (m *medium) flag(q quantity) int {
	b := m.declare("bool", q)
	m.declare("0..1", quantity{compute: func(a flatzinc.Assignment) int64 { return a[b] }})
	m.post("bool2int(x%d,x%d)", b, b+1)
	m.flags = append(m.flags, b)
	return b
}

func (m *medium) flagOf(holds func(flatzinc.Assignment) bool) int {
	return m.flag(quantity{compute: func(a flatzinc.Assignment) int64 {
		if holds(a) {
			return 1
		}
		return 0
	}})
}

func (m *medium) integer() int {
	switch kind := m.IntN(6); {
	case kind == 0 && len(m.defined) > 0:
		return pick(m, m.defined)
	case kind == 1 && len(m.flags) > 0:
		return pick(m, m.flags) + 1
	}
	return pick(m, m.free)
}

func (m *medium) integers(n int) []int {
	vars := make([]int, n)
	for i := range vars {
		vars[i] = m.integer()
	}
	return vars
}

// someFree returns up to n distinct free integers.
func (m *medium) someFree(n int) []int {
	m.Shuffle(len(m.free), func(i, j int) { m.free[i], m.free[j] = m.free[j], m.free[i] })
	return slices.Clone(m.free[:min(n, len(m.free))])
}

func dot(coefs []int64, vars []int, a flatzinc.Assignment) (sum int64) {
	for i, v := range vars {
		sum += coefs[i] * a[v]
	}
	return sum
}

// addFree returns the number of values of the new variable.
func (m *medium) addFree(maxSize int64) int64 {
	if m.oneIn(5) {
		m.flag(quantity{values: []int64{0, 1}})
		return 2
	}
	values, stride := []int64{m.between(-2, 1)}, m.between(-3, 4)
	for range m.between(2, maxSize) - 1 {
		values = append(values, values[len(values)-1]+m.between(1, max(stride, 1)))
	}
	m.free = append(m.free, m.declare("{"+listOf("", values)+"}", quantity{values: values}))
	return int64(len(values))
}

func (m *medium) addSum(coefs []int64, vars []int) int {
	constant := m.between(-3, 3)
	z := m.define(func(a flatzinc.Assignment) int64 { return dot(coefs, vars, a) + constant })
	m.post("int_lin_eq(%s,%s,%d)"+pick(m, strengths)+" :: defines_var(x%d)",
		numbers(append(slices.Clone(coefs), -1)), names(append(slices.Clone(vars), z)), -constant, z)
	return z
}

func (m *medium) addMaximum(vars []int) int {
	z := m.define(func(a flatzinc.Assignment) int64 {
		return a[slices.MaxFunc(vars, func(x, y int) int { return cmp.Compare(a[x], a[y]) })]
	})
	m.post("array_int_maximum(x%d,%s)", z, names(vars))
	return z
}

func (m *medium) addDefinition() {
	type values = flatzinc.Assignment
	x, y, own := m.integer(), m.integer(), pick(m, m.free)
	k := m.planted[x] + m.between(-1, 1)
	switch m.IntN(17) {
	case 0:
		m.post("int_le_reif(x%d,%d,x%d)", x, k, m.flagOf(func(a values) bool { return a[x] <= k }))
	case 1:
		m.post("int_eq_reif(x%d,%d,x%d)", x, k, m.flagOf(func(a values) bool { return a[x] == k }))
	case 2:
		m.post("int_lt_reif(x%d,x%d,x%d)", x, y, m.flagOf(func(a values) bool { return a[x] < a[y] }))
		m.post("int_le_reif(x%d,x%d,x%d)", y, x, m.flagOf(func(a values) bool { return a[y] <= a[x] }))
	case 3:
		m.post("int_ne_reif(x%d,x%d,x%d)", x, y, m.flagOf(func(a values) bool { return a[x] != a[y] }))
	case 4:
		coefs, vars := m.numbers(3, -3, 3), m.integers(3)
		bound := dot(coefs, vars, m.planted) + m.between(-2, 2)
		m.post("int_lin_le_reif(%s,%s,%d,x%d)", numbers(coefs), names(vars), bound, m.flagOf(func(a values) bool { return dot(coefs, vars, a) <= bound }))
	case 5:
		m.post("int_times(x%d,x%d,x%d)", x, own, m.define(func(a values) int64 { return a[x] * a[own] }))
	case 6:
		m.post("int_max(x%d,x%d,x%d)", x, y, m.define(func(a values) int64 { return max(a[x], a[y]) }))
	case 7:
		m.post("int_abs(x%d,x%d)", x, m.define(func(a values) int64 { return max(a[x], -a[x]) }))
	case 8:
		d := m.between(2, 4)
		m.post("int_div(x%d,%d,x%d)", x, d, m.define(func(a values) int64 { return a[x] / d }))
		m.post("int_mod(x%d,%d,x%d)", y, d, m.define(func(a values) int64 { return a[y] % d }))
	case 9:
		m.addElement(own)
	case 11, 12, 13, 14:
		m.addPairCost(own, pick(m, m.free))
	case 10:
		var lits []int
		for _, value := range m.quantities[own].values {
			b := m.flagOf(func(a values) bool { return a[own] == value })
			m.post("int_eq_reif(x%d,%d,x%d)", own, value, b)
			lits = append(lits, b+1)
		}
		m.post("int_lin_eq(%s,%s,1)", numbers(m.numbers(len(lits), 1, 1)), names(lits))
	default:
		n := 1 + m.IntN(3)
		m.addSum(m.numbers(n, -3, 3), m.integers(n))
	}
}

func (m *medium) addElement(x int) {
	values := m.quantities[x].values
	first, n := values[0], int(values[len(values)-1]-values[0]+1)
	index := m.declare(fmt.Sprint("1..", n), quantity{compute: func(a flatzinc.Assignment) int64 { return a[x] - first + 1 }})
	m.post("int_lin_eq([1,-1],[x%d,x%d],%d)", x, index, first-1)
	if table, vars := m.numbers(n, -9, 20), m.integers(n); m.oneIn(2) {
		m.post("array_int_element(x%d,%s,x%d)", index, numbers(table), m.define(func(a flatzinc.Assignment) int64 { return table[a[index]-1] }))
	} else {
		m.post("array_var_int_element(x%d,%s,x%d)", index, names(vars), m.define(func(a flatzinc.Assignment) int64 { return a[vars[a[index]-1]] }))
	}
}

// addPairCost adds a random function of two variables. Bounds say little of those, which makes for search.
func (m *medium) addPairCost(x, y int) {
	xs, ys := m.quantities[x].values, m.quantities[y].values
	width := ys[len(ys)-1] - ys[0] + 1
	table, shift := m.numbers(int((xs[len(xs)-1]-xs[0]+1)*width), 0, 12), 1-width*xs[0]-ys[0]
	index := m.declare(fmt.Sprint("1..", len(table)), quantity{compute: func(a flatzinc.Assignment) int64 { return width*a[x] + a[y] + shift }})
	m.post("int_lin_eq([%d,1,-1],[x%d,x%d,x%d],%d)"+pick(m, strengths), width, x, y, index, -shift)
	m.post("array_int_element(x%d,%s,x%d)", index, numbers(table), m.define(func(a flatzinc.Assignment) int64 { return table[a[index]-1] }))
}

// addCostNetwork adds enough functions of two variables for the arm that moves costs between them.
func (m *medium) addCostNetwork() {
	for range 16 {
		pair := m.someFree(2)
		m.addPairCost(pair[0], pair[1])
	}
}

// addTour adds a circuit of free variables, and returns how many assignments it has.
func (m *medium) addTour() int64 {
	const nodes = 5
	for range nodes {
		m.free = append(m.free, m.declare(fmt.Sprint("1..", nodes), quantity{values: []int64{1, 2, 3, 4, nodes}}))
		m.planted[len(m.planted)-1] = int64(len(m.free)%nodes + 1)
	}
	m.post("%s(%s,1)", pick(m, []string{"seapearl_circuit", "seapearl_subcircuit"}), names(m.free))
	return 85
}

func (m *medium) addRule() {
	n := 2 + m.IntN(5)
	coefs, vars := m.numbers(n, -5, 5), m.integers(n)
	at := dot(coefs, vars, m.planted)
	switch kind := m.IntN(12); {
	case kind == 0:
		m.post("int_lin_eq(%s,%s,%d)", numbers(coefs), names(vars), at+m.between(0, 4)/4)
	case kind == 1:
		m.post("int_lin_ne(%s,%s,%d)", numbers(coefs), names(vars), at+m.between(1, 2))
	case kind <= 4 && len(m.flags) > 0:
		a, b, c := pick(m, m.flags), pick(m, m.flags), pick(m, m.flags)
		m.post(pick(m, []string{"bool_clause([x%d,x%d],[x%d])", "bool_clause([x%d],[x%d,x%d])", "bool_clause([],[x%[1]d,x%[2]d])"}), a, b, c)
	case kind <= 6 && len(m.flags) > 0:
		m.post("int_lin_le_imp([1,-1],%s,%d,x%d)", names(vars[:2]), m.between(-2, 1), pick(m, m.flags))
	case kind == 7:
		m.addGlobal()
	default:
		m.post("int_lin_le(%s,%s,%d)", numbers(coefs), names(vars), at+m.between(-1, 12))
	}
}

func (m *medium) addGlobal() {
	vars := m.someFree(3 + m.IntN(2))
	n := len(vars)
	switch m.IntN(6) {
	case 0:
		m.post("seapearl_all_different(%s)", names(vars))
	case 1:
		m.addResources(vars)
	case 2:
		m.post("seapearl_lex_int(%s,%s,true)", names(m.integers(n)), names(vars))
	case 3:
		m.post("seapearl_nvalue(%d,%s)", m.between(2, 3), names(vars))
	case 4:
		var rows []int64
		for range 30 {
			for _, v := range vars {
				values := m.quantities[v].values
				rows = append(rows, values[m.IntN(len(values))])
			}
		}
		m.post("seapearl_table_int(%s,%s)", names(vars), numbers(rows))
	default: // a resource, as presolve finds it
		lengths, setup := m.numbers(n, 1, 2), m.between(0, 1)
		for i, x := range vars {
			for j, y := range vars[:i] {
				m.post("bool_clause([x%d,x%d],[])", m.precedence(x, lengths[i]+m.between(0, setup), y), m.precedence(y, lengths[j], x))
			}
		}
	}
}

// addResources adds some that share their tasks. One task may have alternatives.
func (m *medium) addResources(starts []int) {
	n, first := len(starts), starts[0]
	lengths, alternatives := m.numbers(n, 1, 2), m.oneIn(3) && len(m.flags) > 0
	for range m.between(1, 3) {
		demands := listOf("", m.numbers(n-1, 1, 3))
		if !alternatives {
			m.post("seapearl_cumulative(%s,%s,[3,%s],4)", names(starts), numbers(lengths), demands)
			continue
		}
		present := pick(m, m.flags)
		starts[0] = m.define(func(a flatzinc.Assignment) int64 { return a[first] * a[present] })
		m.post("int_times(x%d,x%d,x%d)", first, present+1, starts[0])
		m.post("int_eq_imp(x%d,x%d,x%d)", starts[0], first, present)
		m.post("seapearl_cumulative(%s,%s,[x%d,%s],3)", names(starts), numbers(lengths), present+1, demands)
	}
}

func (m *medium) precedence(x int, length int64, y int) int {
	b := m.flagOf(func(a flatzinc.Assignment) bool { return a[x]+length <= a[y] })
	m.flags = m.flags[:len(m.flags)-1]
	m.post("int_lin_le_reif([1,-1],[x%d,x%d],%d,x%d)", x, y, -length, b)
	return b
}

// goal returns the end of the solve item: mostly a weighted sum, else a maximum, any one integer, or none.
func (m *medium) goal() string {
	sense := pick(m, []string{"minimize", "maximize"})
	switch m.IntN(10) {
	case 0, 1:
		return "satisfy"
	case 2:
		return fmt.Sprintf("%s x%d", sense, m.integer())
	case 3:
		return fmt.Sprintf("%s x%d", sense, m.addMaximum(m.integers(4)))
	}
	vars := slices.Concat(m.integers(3), m.free, m.defined)
	for _, b := range m.flags {
		vars = append(vars, b+1)
	}
	heaviest := []int64{1, 9, 9, 100, 1 << 30}[m.IntN(5)]
	m.wide = heaviest > 9
	cost := m.addSum(m.numbers(len(vars), -heaviest, heaviest), vars)
	if m.oneIn(4) {
		cost = m.addSum(m.numbers(1, 1, 3), []int{cost})
	}
	return fmt.Sprintf("%s x%d", sense, cost)
}

// Of each specialEvery models, one is an integer program and one a schedule. Each kind has searches of its own.
const specialEvery = 12

// addProgram adds rows that cover, pack or partition, and returns the goal.
func (m *medium) addProgram() string {
	isBinary := !m.oneIn(3)
	for space := int64(1); 3*space <= maxSpace; {
		values := []int64{0, 1}
		if !isBinary && m.oneIn(4) {
			values = append(values, 2)
		}
		m.free = append(m.free, m.declare("{"+listOf("", values)+"}", quantity{values: values}))
		space *= int64(len(values))
	}
	for range m.between(2, 9) {
		vars := m.someFree(2 + m.IntN(6))
		coefs := m.numbers(len(vars), 1, []int64{1, 1, 9}[m.IntN(3)])
		if m.oneIn(2) {
			for i := range coefs {
				coefs[i] = -coefs[i]
			}
		}
		m.post("int_lin_%s(%s,%s,%d)", pick(m, []string{"le", "le", "le", "eq"}), numbers(coefs), names(vars), dot(coefs, vars, m.planted))
	}
	cost := m.addSum(m.numbers(len(m.free), -m.between(0, 9), 9), slices.Clone(m.free))
	return fmt.Sprintf("%s x%d", pick(m, []string{"minimize", "maximize"}), cost)
}

// addSchedule adds tasks on machines, some in a given order, and returns the goal: the makespan, or a sum of starts.
func (m *medium) addSchedule() string {
	const tasks = 5
	times := []int64{0, 1, 2, 3, 4, 5, 6}
	lengths := m.numbers(tasks, 1, 2)
	for range tasks {
		m.free = append(m.free, m.declare("0..6", quantity{values: times}))
	}
	for range m.between(2, 3) {
		starts := m.someFree(3 + m.IntN(2))
		var own []int64
		for _, start := range starts {
			own = append(own, lengths[start])
		}
		if m.oneIn(3) {
			m.post("seapearl_cumulative(%s,%s,%s,3)", names(starts), numbers(own), numbers(m.numbers(len(own), 1, 2)))
		} else {
			m.post("seapearl_disjunctive(%s,%s,[true%s],false)", names(starts), numbers(own), strings.Repeat(",true", len(own)-1))
		}
	}
	for range m.between(1, 3) {
		pair := m.someFree(2)
		m.post("int_lin_le([1,-1],%s,%d)", names(pair), -lengths[pair[0]])
	}
	if m.oneIn(3) {
		return fmt.Sprint("minimize x", m.addSum(m.numbers(tasks, -1, 9), slices.Clone(m.free)))
	}
	makespan := m.declare("0..8", quantity{values: append(times, 7, 8)})
	for _, start := range m.free {
		m.post("int_lin_le([1,-1],[x%d,x%d],%d)", start, makespan, -lengths[start])
	}
	return fmt.Sprint("minimize x", makespan)
}

func newMedium(seed uint64) (m *medium, text string) {
	m = &medium{Rand: rand.New(rand.NewPCG(seed, 1))}
	var solve string
	switch seed % specialEvery {
	case specialEvery - 1:
		solve = m.addProgram()
	case specialEvery / 2:
		solve = m.addSchedule()
	default:
		solve = m.addMixture()
	}
	return m, m.vars.String() + m.rules.String() + "solve " + solve + ";\n"
}

// addMixture adds constraints of any kind, and returns the search and the goal.
func (m *medium) addMixture() string {
	space := int64(1)
	if m.oneIn(6) {
		space = m.addTour()
	}
	for maxSize := m.between(2, 7); len(m.free) < 2 || space*maxSize <= maxSpace; {
		space *= m.addFree(maxSize)
	}
	if m.oneIn(8) {
		m.addCostNetwork()
	}
	for range m.between(5, 30) {
		m.addDefinition()
	}
	for range m.between(1, 6) {
		m.addRule()
	}
	search := ""
	if !m.oneIn(3) {
		search = fmt.Sprintf(":: int_search(%s,%s,%s) ", names(m.integers(6)), pick(m, variableChoices), pick(m, valueChoices[:len(valueChoices)-2]))
	}
	return search + m.goal()
}

// solutions walks the free variables, and holds each constraint against its plain definition as
// soon as it has all its values. It shares nothing with presolve or the kernel.
func (m *medium) solutions(model *flatzinc.Model, visit func(flatzinc.Assignment)) {
	a := make(flatzinc.Assignment, len(model.Variables))
	due := make([][]func() bool, len(a))
	predicates := flatzinc.Predicates()
	for _, c := range model.Constraints {
		p := predicates[slices.IndexFunc(predicates, func(p flatzinc.Predicate) bool { return p.Name == c.Name && len(p.Params) == len(c.Args) })]
		last := lastVariable(model, c.Args)
		due[last] = append(due[last], func() bool { return p.Holds(flatzinc.Values{Model: model, Args: c.Args, Assignment: a}) })
	}
	var extend func(v int)
	try := func(v int, value int64) {
		if a[v] = value; model.Variables[v].Domain.Contains(value) && !slices.ContainsFunc(due[v], func(holds func() bool) bool { return !holds() }) {
			extend(v + 1)
		}
	}
	extend = func(v int) {
		switch {
		case v == len(a):
			visit(a)
		case m.quantities[v].compute != nil:
			try(v, m.quantities[v].compute(a))
		default:
			for _, value := range m.quantities[v].values {
				try(v, value)
			}
		}
	}
	extend(0)
}

func lastVariable(model *flatzinc.Model, items []flatzinc.Expr) (last int64) {
	for _, e := range items {
		switch e.Kind {
		case flatzinc.Var:
			last = max(last, e.Value)
		case flatzinc.Array:
			last = max(last, lastVariable(model, model.Array(e)))
		default:
		}
	}
	return last
}
