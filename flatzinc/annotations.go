package flatzinc

import (
	"slices"

	"github.com/seapearl/seapearl-go/model"
)

var variableChoices = map[string]model.VariableChoice{
	"input_order":      model.InputOrder,
	"first_fail":       model.FirstFail,
	"anti_first_fail":  model.AntiFirstFail,
	"smallest":         model.Smallest,
	"largest":          model.Largest,
	"occurrence":       model.Occurrence,
	"most_constrained": model.MostConstrained,
	"max_regret":       model.MaxRegret,
	"dom_w_deg":        model.DomWDeg,
	"impact":           model.Impact,
}

var valueChoices = map[string]model.ValueChoice{
	"indomain":               model.MinValue,
	"indomain_min":           model.MinValue,
	"indomain_max":           model.MaxValue,
	"indomain_median":        model.MedianValue,
	"indomain_middle":        model.MiddleValue,
	"indomain_random":        model.RandomValue,
	"indomain_split":         model.LowerHalf,
	"indomain_reverse_split": model.UpperHalf,
	"indomain_split_random":  model.RandomHalf,
	"indomain_interval":      model.FirstInterval,
	"outdomain_min":          model.NotMinValue,
	"outdomain_max":          model.NotMaxValue,
	"outdomain_median":       model.NotMedianValue,
	"outdomain_random":       model.NotRandomValue,
	"indomain_learned":       model.LearnedValue,
	"indomain_mcts":          model.TreeSearchValue,
}

var scaledRestarts = map[string]model.RestartSequence{
	"restart_constant": model.ConstantRestarts,
	"restart_linear":   model.LinearRestarts,
	"restart_luby":     model.LubyRestarts,
}

// compileSearch reads the solve annotations. What it does not understand it warns of and leaves out.
func (c *compiler) compileSearch() {
	search := &c.output.Search
	for _, e := range c.input.Solve.Annotations {
		before := len(search.Steps)
		// A warm start beside the search comes first wherever it is written.
		if c.readAnnotation(e) && isWarmStart(c.input.Call(e).Name) {
			c.bringForward(before)
		}
	}
}

func isWarmStart(name string) bool { return name == "warm_start" || name == "warm_start_array" }

// bringForward puts the steps from a position on before the others.
func (c *compiler) bringForward(from int) {
	steps := c.output.Search.Steps
	c.output.Search.Steps = slices.Concat(steps[from:], steps[:from])
}

func (c *compiler) warn(message string) { c.warnings = append(c.warnings, message) }

func (c *compiler) readAnnotation(e Expr) bool {
	if e.Kind != Annotation {
		c.warn("ignoring a search annotation that is not a name or a call")
		return false
	}
	call := c.input.Call(e)
	understood := c.readCall(call)
	if !understood {
		c.warn("ignoring the search annotation " + call.Name + ", which is unknown or has unexpected arguments")
	}
	return understood
}

func (c *compiler) readCall(call Call) bool {
	args := call.Args
	switch call.Name {
	case "seq_search", "warm_start_array":
		if len(args) != 1 || args[0].Kind != Array {
			return false
		}
		for _, item := range c.input.Array(args[0]) {
			c.readAnnotation(item)
		}
		return true
	case "int_search", "bool_search":
		return len(args) >= 3 && c.readBranching(args[0], args[1], args[2])
	case "set_search":
		return len(args) >= 3 && c.readSetSearch(args[0], args[2])
	case "float_search":
		return len(args) >= 4 && c.readSplits(args[0], args[1], args[3])
	case "warm_start":
		return len(args) == 2 && (c.readWarmStart(args[0], args[1]) || c.readFloatHints(args[0], args[1]))
	case "relax_and_reconstruct":
		return len(args) >= 2 && c.readRelaxation(args)
	case "scatter_search":
		return len(args) == 1 && c.readScattered(args[0])
	case "goal_hierarchy":
		return len(args) == 1 && c.readGoals(args[0])
	case "on_restart": // MiniZinc has posted the predicate that it names
		return true
	case "limited_discrepancy":
		c.output.Search.Discrepancy = true
		return true
	}
	return c.readRestart(call)
}

// operands returns the items of an array of integers or Booleans.
func (c *compiler) operands(e Expr) ([]model.Int, bool) {
	other := func(item Expr) bool {
		return item.Kind != Var && item.Kind != Int && item.Kind != Bool || c.input.isFloat(item) || c.input.isSet(item)
	}
	if e.Kind != Array || slices.ContainsFunc(c.input.Array(e), other) {
		return nil, false
	}
	return convert(c.input, e, c.sharedInts, operand), true
}

func (c *compiler) addStep(step model.Step) {
	c.output.Search.Steps = append(c.output.Search.Steps, step)
}

func (c *compiler) readBranching(array, variable, value Expr) bool {
	vars, ok := c.operands(array)
	if ok {
		c.addStep(model.Step{
			Vars:     vars,
			Value:    lookUp(c, valueChoices, value, "indomain_min"),
			Variable: lookUp(c, variableChoices, variable, "input_order"),
		})
	}
	return ok
}

func lookUp[T model.ValueChoice | model.VariableChoice](c *compiler, choices map[string]T, e Expr, fallback string) T {
	name := "a choice that is not a name"
	if e.Kind == Annotation {
		name = c.input.Call(e).Name
	}
	choice, known := choices[name]
	if !known {
		c.warn("using " + fallback + " in place of " + name + ", which is unknown")
		return choices[fallback]
	}
	return choice
}

func (c *compiler) readWarmStart(array, hints Expr) bool {
	if c.isSetArray(array) {
		return c.readSetWarmStart(array, hints)
	}
	vars, ok := c.operands(array)
	values, alsoOK := c.operands(hints)
	if !ok || !alsoOK || len(values) != len(vars) {
		return false
	}
	step := model.Step{IsHint: true}
	for i, value := range values {
		if value.IsConstant() {
			step.Vars = append(step.Vars, vars[i])
			step.Hints = append(step.Hints, value.Offset)
		}
	}
	c.addStep(step)
	return true
}

func (c *compiler) readRelaxation(args []Expr) bool {
	search := &c.output.Search
	vars, ok := c.operands(args[0])
	if !ok || args[1].Kind != Int {
		return false
	}
	search.Relaxed = vars
	search.Keep = float64(args[1].Value) / 100
	// The third argument is a first solution, which goes before the search.
	before := len(search.Steps)
	if len(args) > 2 && c.readWarmStart(args[0], args[2]) {
		c.bringForward(before)
	}
	return true
}

func (c *compiler) readScattered(array Expr) bool {
	vars, ok := c.operands(array)
	c.output.Search.Scattered = append(c.output.Search.Scattered, vars...)
	return ok
}

func (c *compiler) readRestart(call Call) bool {
	var numbers []float64
	for _, e := range call.Args {
		switch e.Kind {
		case Int:
			numbers = append(numbers, float64(e.Value))
		case Float:
			numbers = append(numbers, e.Float())
		default:
			return false
		}
	}
	restarts := &c.output.Search.Restarts
	switch sequence, scaled := scaledRestarts[call.Name]; {
	case call.Name == "restart_none":
		*restarts = model.Restarts{}
	case call.Name == "restart_geometric" && len(numbers) == 2:
		*restarts = model.Restarts{Sequence: model.GeometricRestarts, Base: numbers[0], Scale: numbers[1]}
	case scaled && len(numbers) == 1:
		*restarts = model.Restarts{Sequence: sequence, Scale: numbers[0]}
	default:
		return false
	}
	return true
}
