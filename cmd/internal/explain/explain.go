// Package explain says why a MiniZinc model has no solution, in terms of the user's own constraints.
package explain

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/seapearl/seapearl-go/cmd/internal/explain/guard"
	"github.com/seapearl/seapearl-go/cmd/internal/minizinc"
	"github.com/seapearl/seapearl-go/search"
)

const (
	// conflictShare is how much of the time left the conflict may take. The repair has the rest.
	conflictShare = 0.75
	// showTime is what MiniZinc gets to print a solution, after the limit.
	showTime = 10 * time.Second
)

// Request says what to explain.
type Request struct {
	// Files are a model, and any further models and data files.
	Files []string
	// Data are assignments, as for MiniZinc's -D.
	Data []string
	// Folders are searched for included files.
	Folders []string
	// Keep has the names or lines of constraints that must not be dropped or blamed.
	Keep    []string
	Time    time.Duration
	JSON    bool
	Options search.Options
}

// Run writes the report. As text, the conflict comes out as soon as it is known.
// The end of ctx counts as that of the time.
func Run(ctx context.Context, request Request, out io.Writer) error {
	if len(request.Files) == 0 || !isModel(request.Files[0]) {
		return errors.New("the first file must be a MiniZinc model (.mzn)")
	}
	ctx, cancel := context.WithTimeout(ctx, request.Time)
	defer cancel()
	session, err := minizinc.NewSession()
	if err != nil {
		return err
	}
	defer session.Close()
	e := &explainer{compiler: compiler{Request: request, session: session}}
	e.report.Status = search.Unknown.String()
	if err := e.findConflict(ctx); err != nil && !errors.Is(err, ctx.Err()) {
		return err
	}
	if request.JSON {
		err := e.findRepair(ctx)
		return cmp.Or(e.report.writeJSON(out), e.fault, err)
	}
	if _, err := io.WriteString(out, e.report.conflictText()); err != nil {
		return err
	}
	if err := e.findRepair(ctx); err != nil {
		return err
	}
	_, err = io.WriteString(out, e.report.repairText())
	return cmp.Or(e.fault, err)
}

type explainer struct {
	compiler
	*instances
	conflict search.Conflict
	report   Report
	// fault has ended the narrowing of the conflict, which is still worth printing.
	fault error
}

func (e *explainer) findConflict(ctx context.Context) error {
	if err := e.read(ctx); err != nil {
		return err
	}
	if err := e.keep(); err != nil {
		return err
	}
	if e.source.Reflects {
		if refuted, err := e.judgePlain(ctx); !refuted {
			return err
		}
	}
	if err := e.narrow(ctx); err != nil || !e.isHopeless() {
		return err
	}
	e.source.Coarsen()
	return e.narrow(ctx)
}

// isHopeless reports whether the model is known to fail with every guard off.
func (e *explainer) isHopeless() bool {
	return e.conflict.Status == search.Unsatisfiable && len(e.conflict.Members) == 0
}

// conclude takes a verdict, unless there is one already.
func (e *explainer) conclude(status search.Status) {
	switch {
	case e.report.Status != search.Unknown.String():
	case status == search.Satisfied:
		e.report.Status = satisfiable
	case status == search.Unsatisfiable:
		e.report.Status = status.String()
	}
}

// narrow reports a conflict among the present sites.
func (e *explainer) narrow(ctx context.Context) error {
	err := e.search(ctx)
	if err == nil && e.conflict.Status == search.Satisfied && e.source.Reflects {
		err = e.keepBounding(ctx)
	}
	if err != nil {
		return err
	}
	e.conclude(e.conflict.Status)
	switch e.conflict.Status {
	case search.Satisfied:
	case search.Unsatisfiable:
		e.report.Conflict = e.describeConflict()
	default:
		return e.fault
	}
	return nil
}

func (e *explainer) search(ctx context.Context) error {
	guarded, err := e.compile(ctx)
	if err != nil {
		return err
	}
	if e.instances, err = findInstances(guarded, e.source.Sites); err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	ctx, cancel := context.WithTimeout(ctx, time.Duration(conflictShare*float64(time.Until(deadline))))
	defer cancel()
	e.conflict, e.fault = search.FindConflict(ctx, e.flat, e.Options, e.guards, e.items)
	return nil
}

func (e *explainer) describeConflict() *Conflict {
	c := &Conflict{Minimal: e.conflict.Minimal, Constraints: e.describe(e.conflict.Members), Kept: []guard.Place{}, Declarations: []guard.Place{}}
	var places []guard.Place
	for _, site := range e.source.Sites {
		if site.Kept && !site.IsDomain {
			c.Kept = append(c.Kept, site.Place)
		}
	}
	places = append(places, c.Kept...)
	for _, member := range c.Constraints {
		places = append(places, member.Place)
	}
	if len(places) == 0 {
		for _, d := range e.source.Declarations {
			places = append(places, d.Place)
		}
	}
	c.Declarations = append(c.Declarations, e.source.Behind(places)...)
	return c
}

// findRepair also runs when no conflict was found in time: it may yet satisfy the model, or come close.
func (e *explainer) findRepair(ctx context.Context) error {
	if e.instances == nil || e.conflict.Status == search.Satisfied || e.isHopeless() {
		return nil
	}
	repair, err := search.FindRepair(ctx, e.flat, e.Options, e.guards, e.conflict)
	isFound := repair.Status == search.Satisfied || repair.Status == search.Complete
	if isFound && len(repair.Dropped) == 0 {
		e.conclude(search.Satisfied)
		return nil
	}
	if repair.Status == search.Unsatisfiable || repair.Status == search.Complete {
		e.conclude(search.Unsatisfiable)
	}
	if !isFound {
		return err
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), showTime)
	defer cancel()
	solution, err := e.show(ctx, e.flat, repair.Solution.Values)
	e.report.Repair = &Repair{Smallest: repair.Status == search.Complete, Drop: e.describe(repair.Dropped), Solution: Solution(solution)}
	return err
}
