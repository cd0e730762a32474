package flatzinc

import (
	"fmt"
	"strconv"
)

// Error is a fault in a model, or a constraint that an assignment violates.
type Error struct {
	File string
	// Line counts from 1. It is 0 where the fault has no line.
	Line  int
	Cause string
}

// Error returns one line, "file:line: cause".
func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Cause
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Cause)
}

// quote makes text from the input fit for a one-line message.
func quote(text string) string {
	const longest = 80
	if len(text) > longest {
		return strconv.Quote(text[:longest]) + "..."
	}
	return strconv.Quote(text)
}

func unexpected(found, wanted string) string { return "expected " + wanted + ", not " + found }
