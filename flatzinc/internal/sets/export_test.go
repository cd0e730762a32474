package sets

import "testing"

// forms are thresholds under which small sets take each form.
var forms = map[string]thresholds{
	"bits":  usual,
	"lists": {longSum: 3},
	"mixed": {narrow: 3, longSum: 3},
	"cells": {cheapList: -1, cheapBits: -1},
}

// Use sets the thresholds until the test ends.
func Use(t *testing.T, form string) {
	before := usual
	usual = forms[form]
	t.Cleanup(func() { usual = before })
}
