package flatzinc

import (
	"strings"
	"testing"
)

func FuzzReadText(f *testing.F) {
	for _, c := range textModels {
		f.Add(c.input)
	}
	f.Add(generate(1, 2).text)
	f.Fuzz(func(t *testing.T, input string) { useOrRefuse(t, ReadText, input) })
}

func FuzzReadJSON(f *testing.F) {
	for _, c := range jsonModels {
		f.Add(c.input)
	}
	f.Add(generate(1, 2).json())
	f.Fuzz(func(t *testing.T, input string) { useOrRefuse(t, ReadJSON, input) })
}

// useOrRefuse asserts that input gives a one-line fault, or a model that can be walked, printed and checked.
func useOrRefuse(t *testing.T, read readFunc, input string) {
	m, err := read(t.Context(), "m", strings.NewReader(input))
	if err != nil {
		wantFault(t, err, "m:")
		return
	}
	zeros := make(Assignment, len(m.Variables))
	if solution := string(m.AppendSolution(nil, zeros)); !strings.HasSuffix(solution, MarkSolution+"\n") {
		t.Errorf("%s prints %q", render(m), solution)
	}
	if again := mustRead(t, read, input+"\r\n"); render(again) != render(m) {
		t.Errorf("a line end turns %s into %s", render(m), render(again))
	}
	checker, err := NewChecker(m)
	if err == nil {
		err = checker.Check(zeros)
	}
	if err != nil {
		wantFault(t, err, "m:")
	}
}
