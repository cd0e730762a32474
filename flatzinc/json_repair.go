package flatzinc

import (
	"bytes"

	"golang.org/x/text/transform"
)

const (
	infinityWord = "infinity"
	// infinityNumber is as long as the word, and too large to mean anything else.
	infinityNumber = "1e999999"
)

// jsonRepair mends the two things that MiniZinc writes and JSON forbids: a bare infinity becomes
// infinityNumber, and a control character in a string becomes a space. No byte changes its offset.
type jsonRepair struct{ inString, escaped bool }

func (r *jsonRepair) Reset() { *r = jsonRepair{} }

func (r *jsonRepair) Transform(dst, src []byte, atEOF bool) (written, read int, err error) {
	text := dst[:copy(dst, src)]
	moreFollows := !atEOF || len(text) < len(src)
	for i, c := range text {
		switch {
		case r.escaped:
			r.escaped = false
		case c == '"':
			r.inString = !r.inString
		case r.inString:
			r.escaped = c == '\\'
			if c < ' ' && c != '\n' {
				text[i] = ' '
			}
		case c != infinityWord[0]:
		case bytes.HasPrefix(text[i:], []byte(infinityWord)):
			copy(text[i:], infinityNumber)
		case moreFollows && len(text)-i < len(infinityWord):
			return i, i, shortBuffer(dst, src)
		}
	}
	if len(text) < len(src) {
		err = transform.ErrShortDst
	}
	return len(text), len(text), err
}

// shortBuffer says which buffer cut a word in two.
func shortBuffer(dst, src []byte) error {
	if len(dst) < len(src) {
		return transform.ErrShortDst
	}
	return transform.ErrShortSrc
}
