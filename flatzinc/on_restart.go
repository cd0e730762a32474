package flatzinc

import (
	"errors"

	"github.com/seapearl/seapearl-go/model"
)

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
			c.fault = errors.New("the range is empty")
		}
		r.Uniform = append(r.Uniform, c.int(2))
		r.Ranges = append(r.Ranges, Range{Min: c.constant(0), Max: c.constant(1)})
	}
	return []Predicate{
		row("status", []Param{VarInt}, func(c *compiler, r *model.OnRestart) { r.Statuses = append(r.Statuses, c.int(0)) }),
		row("complete", []Param{VarBool}, func(c *compiler, r *model.OnRestart) { r.Complete = append(r.Complete, c.int(0)) }),
		row("last_val_int", []Param{VarInt, VarInt}, last),
		row("last_val_bool", []Param{VarBool, VarBool}, last),
		row("sol_int", []Param{VarInt, VarInt}, solved),
		row("sol_bool", []Param{VarBool, VarBool}, solved),
		row("uniform_int", []Param{ParInt, ParInt, VarInt}, uniform),
	}
}
