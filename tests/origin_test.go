package tests

import (
	"strings"
	"testing"
)

func TestErrorsSpeakOfTheModel(t *testing.T) {
	t.Parallel()
	model := writeFile(t, t.TempDir(), "roster.mzn", `predicate likes(var int: x, var int: y);
array[1..2, 0..2] of var 1..5: shift; var 1..5: day;
constraint :: "the \"wishes\"" forall(n in 2..2)(
  likes(shift[n, 1], day));`)
	for want, flags := range map[string][]string{
		`"likes" (in "the \"wishes\""; on shift[2,1], day; minizinc --keep-paths shows the model's line)`: nil,
		`"likes" (at roster.mzn:4, n = 2; in "the \"wishes\""; on shift[2,1], day)`:                       {"--keep-paths"},
	} {
		r := run(t, minizinc(t, append(flags, model)...))
		// MiniZinc 2.10 gives an array no name of the model's.
		unnamed := strings.Replace(want, "shift[2,1], ", "", 1)
		if !strings.Contains(r.stderr, want) && (!strings.Contains(r.stderr, ".json:") || !strings.Contains(r.stderr, unnamed)) {
			t.Errorf("%s is missing from %s", want, r.stderr)
		}
	}
}

func TestErrorsInJSONSpeakOfTheModel(t *testing.T) {
	t.Parallel()
	const call = `{"id": "likes", "args": ["x"], "ann": [{"id": "mzn_constraint_name", "args": [{"string": "wishes"}]}]}`
	for constraints, ending := range map[string]string{
		call: `"likes" (in "wishes"; on x)` + "\n",
		// Of two calls on one line, either could own the name.
		`{"id": "likes", "args": []}, ` + call: `"likes"` + "\n",
	} {
		text := `{"variables": {"x": {"type": "bool"}}, "arrays": {}, "constraints": [` + constraints + `], "output": [], "solve": {"method": "satisfy"}}`
		run(t, direct(t, writeFile(t, t.TempDir(), "m.fzn.json", text))).expectRefusal(t, 1, ending)
	}
}
