package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// objectiveLine is where MiniZinc shows the objective, in the model's own terms: 7, true, High or Shift(2).
var objectiveLine = regexp.MustCompile(`(?m)^_objective = (.*);\r?\n?`)

// absent is an optional objective that has no value.
const absent = "<>"

// asNumber is empty if only the model can say what the value is worth.
func asNumber(value string) json.Number {
	switch value {
	case "false":
		return "0"
	case "true":
		return "1"
	}
	_, err := strconv.ParseFloat(value, 64)
	if err != nil || !json.Valid([]byte(value)) {
		return ""
	}
	return json.Number(value)
}

// takeObjective moves the objective from the latest solution to its step.
func (t *transcript) takeObjective() {
	match := objectiveLine.FindStringSubmatch(t.Solution)
	if match == nil {
		return
	}
	t.Solution = objectiveLine.ReplaceAllString(t.Solution, "")
	latest := len(t.Trace) - 1
	number := asNumber(match[1])
	t.Trace[latest].Objective = number
	if number == "" && match[1] != absent {
		t.members = append(t.members, enumMember{step: latest, name: match[1]})
	}
}

// enumMember is an objective that still needs its position in the enum.
type enumMember struct {
	step int
	name string
}

// positionModel has MiniZinc say where a member stands in its enum, and then stop before it compiles any constraint.
// Adding 0 stands in for enum2int, which MiniZinc 2.6 lacks.
const positionModel = `bool: 'bench: stop' = abort("positions " ++ show([member + 0 | member in [%s]]));` + "\n"

var positionList = regexp.MustCompile(`Abort: positions (\[.*\])`)

// numberMembers gives each enum objective its position, which is what the solver optimised.
// It comes after the run, which so keeps the model and the flags that the Challenge would use.
func (p Plan) numberMembers(ctx context.Context, driver, solver string, flags []string, in Instance, t *transcript) error {
	if len(t.members) == 0 {
		return nil
	}
	var names []string
	for _, member := range t.members {
		names = append(names, member.name)
	}
	reply, err := withFile("positions.mzn", fmt.Sprintf(positionModel, strings.Join(names, ", ")), func(path string) (*transcript, error) {
		return call(ctx, driver, solver, p.checkLimits(), slices.Concat(flags, []string{path}, in.Files)...)
	})
	if err != nil {
		return err
	}
	var positions []json.Number
	match := positionList.FindStringSubmatch(reply.firstError)
	if match == nil || json.Unmarshal([]byte(match[1]), &positions) != nil || len(positions) != len(names) {
		t.Note = strings.TrimSpace(fmt.Sprintf("%s MiniZinc gives no number for %s: %s %s", t.Note, names[len(names)-1], reply.Status, reply.Note))
		return nil
	}
	for i, member := range t.members {
		t.Trace[member.step].Objective = positions[i]
	}
	return nil
}

func (s Step) unread() bool { return s.Objective == "" }

// unreadReplay is in the fault that earlier versions stored where they could not read the checker's objective.
const unreadReplay = " is worth , not "

// setAsideUnread keeps objectives without a number out of every comparison, where they would pass for 0.
// If the last one is among them, the run is an error, which --retry-errors repeats.
func (r *Run) setAsideUnread() {
	if !r.Goal.optimises() || len(r.Trace) == 0 {
		return
	}
	misjudged := strings.Contains(r.Fault, unreadReplay)
	if misjudged {
		r.Fault = ""
	}
	if misjudged || r.last().unread() {
		r.Status = Failed
		r.Note = strings.TrimSuffix("the objective could not be read; "+r.Note, "; ")
		r.Trace = nil
	}
	r.Trace = slices.DeleteFunc(r.Trace, Step.unread)
	r.Checked = min(r.Checked, len(r.Trace))
}
