package flatzinc

import (
	"errors"

	"github.com/seapearl/seapearl-go/internal/interval"
	"github.com/seapearl/seapearl-go/model"
)

var errEmptyRange = errors.New("the range is empty")

// restartBuiltins tell the search what to do at a restart. Any assignment satisfies them.
func restartBuiltins() []Predicate {
	row := func(name string, params []Param, read func(c *compiler, r *model.OnRestart)) Predicate {
		return Predicate{"fzn_on_restart_" + name, params, func(Values) bool { return true }, func(c *compiler) model.Relation {
			search := &c.output.Search
			if search.OnRestart == nil {
				search.OnRestart = &model.OnRestart{}
			}
			read(c, search.OnRestart)
			return nil
		}}
	}
	last := func(c *compiler, r *model.OnRestart) {
		r.LastOf = append(r.LastOf, c.int(0))
		r.Last = append(r.Last, c.int(1))
	}
	solved := func(c *compiler, r *model.OnRestart) {
		r.SolvedOf = append(r.SolvedOf, c.int(0))
		r.Solved = append(r.Solved, c.int(1))
	}
	uniform := func(c *compiler, r *model.OnRestart) {
		if c.constant(0) > c.constant(1) {
			c.fault = errEmptyRange
		}
		r.Uniform = append(r.Uniform, c.int(2))
		r.Ranges = append(r.Ranges, Range{Min: c.constant(0), Max: c.constant(1)})
	}
	copyFloat := func(kind model.ResetKind) func(*compiler, *model.OnRestart) {
		return func(c *compiler, _ *model.OnRestart) {
			c.reset(model.Reset{Column: c.float(1), Kind: kind, Of: c.float(0)})
		}
	}
	uniformFloat := func(c *compiler, _ *model.OnRestart) {
		within := interval.Interval{Min: c.args[0].number(), Max: c.args[1].number()}
		if within.IsEmpty() {
			c.fault = errEmptyRange
		}
		c.reset(model.Reset{Column: c.float(2), Kind: model.ToUniform, Range: within})
	}
	return []Predicate{
		row("status", []Param{VarInt}, func(c *compiler, r *model.OnRestart) { r.Statuses = append(r.Statuses, c.int(0)) }),
		row("complete", []Param{VarBool}, func(c *compiler, r *model.OnRestart) { r.Complete = append(r.Complete, c.int(0)) }),
		row("last_val_int", []Param{VarInt, VarInt}, last),
		row("last_val_bool", []Param{VarBool, VarBool}, last),
		row("sol_int", []Param{VarInt, VarInt}, solved),
		row("sol_bool", []Param{VarBool, VarBool}, solved),
		row("uniform_int", []Param{ParInt, ParInt, VarInt}, uniform),
		row("last_val_float", []Param{VarFloat, VarFloat}, copyFloat(model.ToLast)),
		row("sol_float", []Param{VarFloat, VarFloat}, copyFloat(model.ToSolved)),
		row("uniform_float", []Param{ParFloat, ParFloat, VarFloat}, uniformFloat),
	}
}

func (c *compiler) reset(r model.Reset) { c.floats.Resets = append(c.floats.Resets, r) }
