package reals

import (
	"slices"

	"github.com/seapearl/seapearl-go/kernel"
	"github.com/seapearl/seapearl-go/model"
	"github.com/seapearl/seapearl-go/propagators/post"
)

// Rules returns the rule of model.Reals.
func Rules() []post.Entry {
	return []post.Entry{post.Rule[*model.Reals]{
		Post:   postReals,
		NoRows: "package continuous relaxes it",
		// An assignment holds no point. The problem's own checker judges that.
		Violation: func(*post.Meter, *model.Reals) int64 { return 0 },
	}.Entry()}
}

// Numbers returns the columns in a store that is at its root.
func Numbers(b *post.Binder, system *model.Reals) []Number {
	columns, largestTied := system.Columns, system.LargestTied()
	numbers := make([]Number, len(columns))
	for j, c := range columns {
		numbers[j] = Number{b.Int(c.X), c.Range, c.Integer, largestTied}
	}
	return numbers
}

func postReals(c *post.Call, r *model.Reals) {
	numbers := Numbers(c.Binder, r)
	// Functions, restarts and the ties of strict rows all need the bounds that the other rows give.
	needed := len(r.Functions)+len(r.Resets) > 0 || slices.ContainsFunc(r.Rows, func(row model.Row) bool { return row.Sense == model.Below })
	for i := range r.Rows {
		row := &r.Rows[i]
		half := sum{numbers: numbers, terms: row.Terms, sign: 1, limit: row.Constant, enforcer: c.Lit(row.Enforcer)}
		half.optional = !needed && row.Enforcer == model.True
		switch row.Sense {
		case model.Below:
			half.unit = row.Unit()
		case model.Exactly:
			half.paired = true
			other := half
			other.sign = -1
			other.limit = -row.Constant
			c.Store.Post(&other, kernel.Linear)
		default:
		}
		c.Store.Post(&half, kernel.Linear)
	}
	for _, f := range r.Functions {
		c.Store.Post(&function{Function: f.Function, x: &numbers[f.X], y: &numbers[f.Y], result: &numbers[f.Result]}, kernel.Slow)
	}
}
