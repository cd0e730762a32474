package tests

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/seapearl/seapearl-go/mznlib"
)

// MiniZinc 2.6.4 crashes only if it collects garbage at the wrong moment, hence several sizes.
func TestManySetsChosenByIndexCompile(t *testing.T) {
	t.Parallel()
	for _, size := range [][2]int{{50, 20}, {60, 20}, {70, 15}, {75, 20}, {65, 25}} {
		compile(t, fixture("walk"), "-D", fmt.Sprintf("towns = %d; steps = %d", size[0], size[1]))
	}
}

func TestLibraryUsesTheStandardParameterNames(t *testing.T) {
	t.Parallel()
	const flag = "--warn-non-authoritative-names"
	if !strings.Contains(succeed(t, newCommand(t, driver(), "--help")).stdout, flag) {
		t.Skip("this MiniZinc does not check names")
	}
	// MiniZinc checks only the files that are included, and globals.mzn leaves some out.
	text := `include "globals.mzn"; include "nosets.mzn"; var bool: b;`
	err := fs.WalkDir(mznlib.Files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && strings.HasPrefix(entry.Name(), "fzn_") {
			text += fmt.Sprintf("\ninclude %q;", path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	model := writeFile(t, t.TempDir(), "m.mzn", text)
	solve(t, minizinc(t, flag, model)).expect(t, 1, noClaim)
}
