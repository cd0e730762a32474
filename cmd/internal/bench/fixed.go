package bench

import (
	"context"
	"slices"
	"strings"
)

// A solver may add searches of its own to the model's unless it is given this flag with this value.
const (
	searchOption = "--search"
	fixedSearch  = "fixed"
)

func (j Job) searchFlag() []string {
	if !j.FixedSearch {
		return nil
	}
	return []string{searchOption, fixedSearch}
}

func (c configuration) offersFixedSearch() bool {
	const name, kind = 0, 2
	return slices.ContainsFunc(c.ExtraFlags, func(row []string) bool {
		if len(row) <= kind || row[name] != searchOption {
			return false
		}
		choices, isChoice := strings.CutPrefix(row[kind], "opt:")
		return isChoice && slices.Contains(strings.Split(choices, ":"), fixedSearch)
	})
}

// choosesSearch also looks inside a word, where MiniZinc's --fzn-flags would hold the flag.
func choosesSearch(flags []string) bool {
	return slices.ContainsFunc(strings.Fields(strings.Join(flags, " ")), func(flag string) bool {
		name, _, _ := strings.Cut(flag, "=")
		return name == searchOption || name == "-f" || name == "--free-search"
	})
}

// findFixedSearch notes the solvers that offer --search fixed, and whose own flags leave the search open.
func (p *Plan) findFixedSearch(ctx context.Context, driver string) error {
	if !slices.Contains(p.Classes, Fixed) {
		return nil
	}
	for _, solver := range p.Solvers {
		words, err := splitSolver(solver)
		if err != nil {
			return err
		}
		described, err := configurationOf(ctx, driver, words[0])
		if err != nil {
			return err
		}
		if described.offersFixedSearch() && !choosesSearch(words[1:]) {
			p.FixedSearch = append(p.FixedSearch, solver)
		}
	}
	return nil
}

// Superseded counts the pending jobs that have a stored run which differs only in --search fixed.
func (c *Campaign) Superseded() int {
	var superseded int
	for _, job := range c.Pending() {
		job.FixedSearch = !job.FixedSearch
		count(&superseded, job.Class == Fixed && c.done(job))
	}
	return superseded
}
