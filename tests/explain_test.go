package tests

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

type explained []struct {
	Name, File string
	Line       int
	Loops      []struct{ Name, Value string }
}

func (list explained) String() string {
	var parts []string
	for _, c := range list {
		part := fmt.Sprintf("%s%d%s", strings.TrimSuffix(filepath.Base(c.File), ".mzn"), c.Line, c.Name)
		for _, loop := range c.Loops {
			part += " " + loop.Name + "=" + loop.Value
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, "; ")
}

type explanation struct {
	Status   string
	Conflict struct {
		Minimal           bool
		Constraints, Kept explained
	}
	Repair struct {
		Smallest bool
		Drop     explained
		Solution map[string]json.RawMessage
	}
}

func TestExplainNamesTheConflict(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		source, conflict, kept string
		drop                   int
	}{
		"refuted by MiniZinc":  {"var 1..9: x;\nconstraint x < 3;\nconstraint x != 5;\nconstraint x > 8;", "m2; m4", "", 1},
		"false data":           {"var 1..9: x;\nconstraint forall(i in -1..1)(i >= 0 /\\ x > i);", "m2 i=-1", "", 1},
		"unified":              {"array[1..3] of var 1..9: x;\nconstraint x[1] = x[2] /\\ x[2] = x[3];\nconstraint x[1] != x[3];", "m2; m2; m3", "", 1},
		"two conflicts":        {"array[1..2] of var 1..3: x;\nconstraint forall(v in x)(v > 3);", "m2 v=x[1]", "", 2},
		"out of range":         {"var 4..5: i;\nconstraint [1, 2, 3][i] > 0;", "m2", "", 1},
		"declared bound":       {"array[1..2] of var 1..9: x;\nvar 0..8: total = sum(x);\nconstraint forall(i in 1..2)(x[i] > 4);", "m2; m3 i=1; m3 i=2", "", 1},
		"declared enum":        {"enum E = {A, B}; var E: x;\nvar E: y = x; var E: z = enum_next(E, y);\nconstraint x = B \\/ z = A;", "m3", "", 1},
		"unbounded":            {"var int: x; var int: y;\nconstraint x < y;\nconstraint x != 4;\nconstraint y < x;", "m2; m4", "", 1},
		"declarations alone":   {"var 1..0: x;\nconstraint x > 0;", "", "", 0},
		"included":             {"include \"part.mzn\"; var 1..9: x;\nconstraint x < 3; solve maximize x;", "part1; m2", "", 1},
		"floats":               {"var 0.0..9.0: x; var 0.0..9.0: y;\nconstraint x + y <= 3.5;\nconstraint y >= 0.5;\nconstraint x >= 3.7; solve minimize x;", "m2; m4", "", 1},
		"sets":                 {"var set of 1..5: s;\nconstraint card(s) = 1;\nconstraint forall(i in {2, 4})(i in s);", "m2; m3 i=2; m3 i=4", "", 1},
		"names":                {"var 1..9: x; enum E = {'é b'};\nconstraint :: \"<\\\"1\\\">\" x < 3;\nconstraint forall(e in E)((x > 8) :: \"n\\(1)\");", `m2<"1">; m3n1 e=é b`, "", 1},
		"float bound by name":  {"float: hi = 2.5; var 0.0..5.0: x;\nvar -hi..hi: y = 2 * x;\nconstraint x >= 2.0;", "m2; m3", "", 1},
		"reflection":           {"var 1..9: x; var 1..3: y = x;\nconstraint ub(y) = 3;\nconstraint x > 3;", "m3", "", 1},
		"inferred bound":       {"var 1..9: x; var 1..9: y;\nconstraint x <= 3;\nconstraint y != 2;\nconstraint y < ub(x);\nconstraint y > 4;", "m4; m5", "m2", 1},
		"undefined generator":  {"var 1..9: x; array[1..2] of int: a = [1, 2];\nconstraint x > 1;\nconstraint forall(i in 1..2, j in 1..a[i + 1])(x > j);", "m3", "", 1},
		"undefined output":     {"var 1..1: x;\nconstraint x > 3;\noutput [\"\\(1 div (fix(x) - 1))\"];", "m2", "", 1},
		"library's file first": {"include \"table.mzn\"; var 1..9: x;\nconstraint x < 3;\nconstraint table([x], [|4|5|]);", "m2; m3", "", 1},
		"Windows and comments": {"\ufeffvar 1..9: x; % constraint false;\r\nconstraint x < 3 % ;\r\n; string: s = \"; constraint\";\r\nconstraint /* ; */ x > 8", "m2; m4", "", 1},
		"slots": {
			"include \"globals.mzn\"; array[1..13] of var 1..4: hour; array[1..13] of var 1..4: room;\n" +
				"constraint all_different(i in 1..13)(4 * hour[i] + room[i]);\nconstraint max(room) < 4;",
			"m2; m3", "", 1,
		},
		"two inferred bounds among many": {
			"var 1..9: x; var 1..9: y; var 1..9: z;\nconstraint x <= 3;" + strings.Repeat(" constraint z != 2;", 9) +
				"\nconstraint y <= 2;\nconstraint z < ub(x) + ub(y);\nconstraint z > 4;",
			"m4; m5", "m2; m3", 1,
		},
		"not reifiable": {
			"predicate low(var int: x) = x < 3; predicate low_reif(var int: x, var bool: b) = abort(\"no\");\nvar 1..9: x;\nconstraint x > 1 /\\ low(x);\nconstraint x != 2;",
			"m3; m4", "m3", 1,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			writeFile(t, dir, "part.mzn", "constraint x > 5;")
			writeFile(t, dir, "table.mzn", "constraint false;")
			printed := succeed(t, direct(t, "explain", "--json", writeFile(t, dir, "m.mzn", c.source))).stdout
			var e explanation
			if err := json.Unmarshal([]byte(printed), &e); err != nil {
				t.Fatal(err, printed)
			}
			// MiniZinc's versions differ in quoting a name.
			conflict := strings.ReplaceAll(e.Conflict.Constraints.String(), "'", "")
			isNamed := e.Status == "unsatisfiable" && e.Conflict.Minimal && conflict == c.conflict && e.Conflict.Kept.String() == c.kept
			isRepaired := len(e.Repair.Drop) == c.drop && (c.drop == 0 || e.Repair.Smallest && len(e.Repair.Solution) > 0)
			if !isNamed || !isRepaired {
				t.Errorf("want the conflict %s, and %d to drop:\n%s", c.conflict, c.drop, printed)
			}
		})
	}
}

func TestExplainSpeaksToPeople(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for want, args := range map[string][]string{
		"clinic.mzn:9: \"done in time\": hour[p] + 1 <= leaves[p]\n      p = Ada\n      p = Cleo\n": {"../examples/clinic/clinic.mzn"},
		"The model is satisfiable":                          {"../examples/queens/queens.mzn", "../examples/queens/8.dzn"},
		"is satisfiable: there":                             {writeFile(t, dir, "ub.mzn", "var 1..9: x;\nconstraint x <= 3;\nconstraint x = ub(x);")},
		"always kept":                                       {"--keep", "one at a time", "--keep", "10", "../examples/clinic/clinic.mzn"},
		"no constraint has that name":                       {"--keep", "2", "../examples/clinic/clinic.mzn"},
		"      d = 2, i in 1..3\n":                          {writeFile(t, dir, "run.mzn", "var 1..3: x;\nconstraint forall(d in 2..2, i in 1..3)(x != i);")},
		"lib.mzn:1: false":                                  {"-I", filepath.Dir(writeFile(t, t.TempDir(), "lib.mzn", "constraint false;")), writeFile(t, dir, "uses.mzn", `include "lib.mzn";`)},
		"<= 4\n      n = Ann\n      n = Bo\n      n = Cy\n": {"../examples/ward/ward.mzn"},
		"The time ran out":                                  {"--time", "1ns", "../examples/clinic/clinic.mzn"},
		"typo.mzn:2.":                                       {writeFile(t, dir, "typo.mzn", "var 1..3: x;\nconstraint x > 1 /\\ y > 1;")},
		"must be a MiniZinc model":                          {"../examples/queens/8.dzn"},
	} {
		if r := run(t, direct(t, append([]string{"explain"}, args...)...)); !strings.Contains(r.stdout+r.stderr, want) {
			t.Errorf("%v: want %q in\n%s%s", args, want, r.stdout, r.stderr)
		}
	}
}

func TestAssumptionsHaveACore(t *testing.T) {
	t.Parallel()
	const flat = `var 1..9: x :: output_var; var bool: low; var bool: odd; var bool: high;
constraint int_le_reif(x, 3, low); constraint set_in_reif(x, {1, 3, 5, 7, 9}, odd); constraint int_le_reif(8, x, high);
constraint fzn_assume([%s]); solve minimize x;`
	for assumed, want := range map[string]string{
		"odd, low, high": "%%%mzn-core: [low, high]\n=====UNSATISFIABLE=====\n",
		"odd, false":     "%%%mzn-core: [false]\n=====UNSATISFIABLE=====\n",
		"odd, high":      "x = 9;\n----------\n==========\n",
	} {
		if got := succeed(t, direct(t, writeFile(t, t.TempDir(), "m.fzn", fmt.Sprintf(flat, assumed)))).stdout; got != want {
			t.Errorf("%s: got\n%s", assumed, got)
		}
	}
	model := writeFile(t, t.TempDir(), "m.mzn", `include "experimental/assume.mzn"; var 1..9: x; constraint assume([x < 3, x != 5, x > 8]);`)
	r := run(t, minizinc(t, model))
	if strings.Contains(r.stderr, "experimental/assume.mzn") {
		t.Skip("this MiniZinc has no assume")
	}
	if !strings.Contains(r.stdout, "%%%mzn-core: [x < 3, x > 8]\n") {
		t.Errorf("got\n%s%s", r.stdout, r.stderr)
	}
}
