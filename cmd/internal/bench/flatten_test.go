package bench

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestTheObjectiveIsReadWithoutMiniZinc(t *testing.T) {
	const other = "var 1..9: xy:: output_var;\n"
	for _, c := range []struct{ declared, shown, printed, solution string }{
		{"var 1..9: x:: output_var;", "var 1..9: x:: output_var;", "x = 7;\n", "x = 7;\nxy = 1;\n"},
		{"var {1,7}: x ::is_defined_var;", "var {1,7}: x:: output_var ::is_defined_var;", "x=7;\r\n", "xy = 1;\n"},
		{"var int: x;", "var int: x:: output_var;", "% a remark\nx = 7;\n", "xy = 1;\n"},
		{"int: x = 7;", "int: x = 7;", "", "xy = 1;\n"},
	} {
		const end = "\nsolve :: int_search([xy],input_order,indomain_min,complete) maximize x;\n"
		var f flat
		if got := f.showObjective(other + c.declared + end); got != other+c.shown+end || f.Goal != Maximize {
			t.Errorf("%s becomes\n%s%+v", c.declared, got, f)
		}
		heard := newTranscript()
		f.read(heard, strings.NewReader(c.printed+"xy = 1;\n----------\n%%%mzn-stat: bound=+Inf\n=========="), 100)
		heard.conclude(Limits{})
		if heard.Status != Optimal || heard.last().Objective != "7" || heard.Solution != c.solution || !json.Valid(heard.Statistics["bound"]) {
			t.Errorf("%s: got %+v", c.declared, heard.Run)
		}
	}
}

func TestTheObjectiveIsFoundInJSON(t *testing.T) {
	model := func(outputs, solve string) string {
		return "{\n  \"constraints\": [\n  ],\n  \"output\": [" + outputs + "],\n  \"solve\": { \"method\" : " + solve + " },\n  \"version\": \"1.0\"\n}\n"
	}
	for _, c := range []struct {
		outputs, solve, shown string
		want                  flat
	}{
		{`"x"`, `"satisfy"`, `"x"`, flat{Goal: "satisfy"}},
		{`"xy", "x"`, `"maximize", "objective" : "x"`, `"xy", "x"`, flat{Goal: Maximize, Objective: "x"}},
		{`"xy"`, `"minimize", "objective" : "x", "ann" : ["a"]`, `"x", "xy"`, flat{Goal: Minimize, Objective: "x", Added: true}},
		{``, `"minimize", "objective" : "x"`, `"x"`, flat{Goal: Minimize, Objective: "x", Added: true}},
		{``, `"minimize", "objective" : -7`, ``, flat{Goal: Minimize, Objective: "-7"}},
	} {
		var f flat
		got := f.showObjective(model(c.outputs, c.solve))
		c.want.JSON = true
		if got != model(c.shown, c.solve) || f != c.want || f.modelFile() != ".fzn.json" {
			t.Errorf("%s: got %+v and\n%s", c.solve, f, got)
		}
	}
}

func TestASolutionWithoutItsObjectiveIsAnError(t *testing.T) {
	heard := newTranscript()
	flat{Goal: Minimize, Objective: "x"}.read(heard, strings.NewReader("y = 1;\n----------\n"), 100)
	heard.conclude(Limits{})
	if heard.Status != Failed || len(heard.Trace) > 0 {
		t.Errorf("got %+v", heard.Run)
	}
}
