package report

import (
	"bytes"
	"strings"

	"github.com/seapearl/seapearl-go/internal/outfile"
)

// CSVKind recognises what WriteCSV saved of a table with the given header, in which no name needs quotes.
// Git on Windows may have changed its line ends.
func CSVKind(header []string) outfile.Kind {
	names := strings.Join(header, ",")
	return outfile.ByHead("a table that this command wrote", func(head []byte) bool {
		return bytes.HasPrefix(head, []byte(names+"\n")) || bytes.HasPrefix(head, []byte(names+"\r\n"))
	})
}

// HTMLKind recognises what WriteHTML saved of a page whose title starts with the given plain words.
func HTMLKind(titleStart string) outfile.Kind {
	return outfile.ByHead("a report that this command wrote", func(head []byte) bool {
		return bytes.HasPrefix(head, []byte("<!DOCTYPE html>")) && bytes.Contains(head, []byte("<title>"+titleStart))
	})
}
