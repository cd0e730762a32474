package minizinc

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// firstWithJSON is the major and minor version that brought FlatZinc as JSON.
var firstWithJSON = []int{2, 8}

// versionTime only keeps a program that is no MiniZinc from hanging an install.
const versionTime = 10 * time.Second

// WritesJSON reports whether there is a driver, and it can give a solver FlatZinc as JSON.
func WritesJSON(ctx context.Context) bool {
	driver, err := Driver()
	if err != nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, versionTime)
	defer cancel()
	command := exec.CommandContext(ctx, driver, "--version")
	command.WaitDelay = time.Second
	banner, err := command.Output()
	return err == nil && hasJSON(string(banner))
}

func hasJSON(banner string) bool {
	_, version, _ := strings.Cut(banner, "version ")
	var major, minor int
	_, err := fmt.Sscanf(version, "%d.%d", &major, &minor)
	return err == nil && slices.Compare([]int{major, minor}, firstWithJSON) >= 0
}
