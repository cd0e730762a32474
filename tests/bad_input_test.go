package tests

import (
	"path/filepath"
	"strings"
	"testing"
)

// expectRefusal requires a failure that is one line on standard error, holding each of the parts.
func (r result) expectRefusal(t *testing.T, exitCode int, parts ...string) {
	t.Helper()
	if r.exitCode != exitCode || r.stdout != "" || strings.Count(r.stderr, "\n") != 1 {
		t.Fatalf("exit code %d, want %d and one line\nstdout:\n%sstderr:\n%s", r.exitCode, exitCode, r.stdout, r.stderr)
	}
	for _, part := range parts {
		if !strings.Contains(r.stderr, part) {
			t.Errorf("%q is missing from %s", part, r.stderr)
		}
	}
}

func TestBadModels(t *testing.T) {
	t.Parallel()
	const x, solveItem = "var 1..3: x :: output_var;\n", "\nsolve satisfy;\n"
	for _, c := range []struct{ file, text, line, cause string }{
		{"empty.fzn", "", "1", "solve"},
		{"truncated.fzn", x + "constraint int_le(x,", "2", "end of file"},
		{"malformed.fzn", x + "constraint int_le(x 2);" + solveItem, "2", "expected"},
		{"binary.fzn", "\x7fELF\x00\x01", "1", "character"},
		{"unknown-constraint.fzn", x + "constraint int_likes(x, 2);" + solveItem, "2", "int_likes"},
		{"unknown-variable.fzn", x + "constraint int_le(x, nobody);" + solveItem, "2", "nobody"},
		{"wrong-type.fzn", x + "constraint int_le(x, [1, 2]);" + solveItem, "2", "int_le"},
		{"wrong-arity.fzn", x + "constraint int_le(x);" + solveItem, "2", "int_le"},
		{"unequal-lengths.fzn", x + "constraint int_lin_le([1, 2], [x], 3);" + solveItem, "2", "int_lin_le"},
		{"huge-number.fzn", x + "constraint int_le(x, 99999999999999999999);" + solveItem, "2", "range"},
		{"real-variable.fzn", x + "var 0.0..1.0: f = x;" + solveItem, "2", "float"},
		{"too-deep.fzn", x + "solve :: " + strings.Repeat("a(", 100000), "2", "nest"},
		{"truncated.fzn.json", "{\n\"variables\": {", "2", "end of file"},
	} {
		t.Run(c.file, func(t *testing.T) {
			r := run(t, direct(t, "-s", writeFile(t, t.TempDir(), c.file, c.text)))
			r.expectRefusal(t, 1, c.file+":"+c.line+": ", c.cause)
		})
	}
}

func TestUnreadableModels(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, path := range []string{folder, filepath.Join(folder, "absent.fzn")} {
		run(t, direct(t, path)).expectRefusal(t, 1, path)
	}
}

func TestBadCommandLines(t *testing.T) {
	t.Parallel()
	for args, culprit := range map[string]string{
		"":                              "model",
		"a.fzn b.fzn":                   "b.fzn",
		"--sideways m.fzn":              "--sideways",
		"--search sideways m.fzn":       "sideways",
		"--node-limit -1 m.fzn":         "--node-limit",
		"-t soon m.fzn":                 "soon",
		"-n -1 m.fzn":                   "--num-solutions",
		"-r 18446744073709551616 m.fzn": "--random-seed",
	} {
		t.Run(args, func(t *testing.T) {
			run(t, direct(t, strings.Fields(args)...)).expectRefusal(t, 2, culprit)
		})
	}
}

func TestAcceptedEncodings(t *testing.T) {
	t.Parallel()
	for file, text := range map[string]string{
		"windows.fzn": "\xef\xbb\xbfvar 1..3: x :: output_var;\r\nconstraint int_ne(x, 2);\r\nsolve satisfy;\r\n",
		"model.fzn.json": `{"variables": {"x": {"type": "int", "domain": [[1, 3]]}}, "arrays": {},
			"constraints": [{"id": "int_ne", "args": ["x", 2]}],
			"output": ["x"], "solve": {"method": "satisfy"}, "version": "1.0"}`,
	} {
		t.Run(file, func(t *testing.T) {
			solve(t, direct(t, "-a", writeFile(t, t.TempDir(), file, text))).expect(t, 2, complete)
		})
	}
}
