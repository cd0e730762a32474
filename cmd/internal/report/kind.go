package report

import (
	"bytes"
	"strings"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// CSVKind recognises what WriteCSV saved of a table with the given header, in which no name needs quotes.
func CSVKind(header []string) outfile.Kind {
	firstLine := []byte(strings.Join(header, ",") + "\n")
	return outfile.ByHead("a table that this command wrote", func(head []byte) bool {
		return bytes.HasPrefix(head, firstLine)
	})
}

// HTMLKind recognises what WriteHTML saved of a page whose title starts with the given plain words.
func HTMLKind(titleStart string) outfile.Kind {
	return outfile.ByHead("a report that this command wrote", func(head []byte) bool {
		return bytes.HasPrefix(head, []byte("<!DOCTYPE html>")) && bytes.Contains(head, []byte("<title>"+titleStart))
	})
}
