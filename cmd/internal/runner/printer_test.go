package runner

import (
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/flatzinc"
	"github.com/seapearl/seapearl-go/search"
)

func oneVariable(t *testing.T) *flatzinc.Model {
	t.Helper()
	model, err := flatzinc.ReadText(t.Context(), "x.fzn", strings.NewReader("var 1..9: x :: output_var; solve maximize x;"))
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func solutionOf(x int64) search.Solution {
	return search.Solution{Values: flatzinc.Assignment{x}, Objective: x}
}

func TestSolutionAfterTheSealIsNeitherPrintedNorCounted(t *testing.T) {
	model := oneVariable(t)
	var out strings.Builder
	p := newPrinter(&out, nil)
	p.hold(model, solutionOf(1))
	p.hold(model, solutionOf(2))
	received := p.seal()
	p.hold(model, solutionOf(3))
	p.print(model, solutionOf(4), nil)
	if err := p.finish([]byte("% end\n")); err != nil {
		t.Fatal(err)
	}
	if want := "x = 2;\n----------\n% end\n"; out.String() != want || received != (tally{solutions: 2, objective: 2}) {
		t.Errorf("printed %q and counted %+v, want %q", out.String(), received, want)
	}
}

func TestLoneSolutionIsFlushedWithoutWaitingForMore(t *testing.T) {
	reader, writer := io.Pipe()
	newPrinter(writer, nil).print(oneVariable(t), solutionOf(5), nil)
	want := "x = 5;\n----------\n"
	got := make([]byte, len(want))
	if _, err := io.ReadFull(reader, got); err != nil || string(got) != want {
		t.Errorf("read %q, %v; want %q", got, err, want)
	}
}

func TestFailedWriteStopsTheSearchAndIsReported(t *testing.T) {
	reader, writer := io.Pipe()
	errFull := errors.New("disk full")
	reader.CloseWithError(errFull)
	stopped := make(chan struct{})
	p := newPrinter(writer, func() { close(stopped) })
	p.print(oneVariable(t), solutionOf(5), nil)
	<-stopped
	if err := p.finish([]byte("% end\n")); !errors.Is(err, errFull) {
		t.Errorf("finish returned %v, want %v", err, errFull)
	}
}
