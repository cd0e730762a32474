package flatzinc

import (
	"bytes"
	"fmt"
	"io"
	"strconv"
)

// MaxWord is the most bytes in an identifier or a number of the text form.
const MaxWord = 4096

const (
	windowSize = 64 << 10
	// lookahead lets a word, and the few bytes that decide its end, be read without a refill.
	lookahead = MaxWord + 8
	// endMark follows the last byte in the window, which spares the loops a test for its end.
	endMark = 0
)

// scanner reads words, numbers, strings and punctuation through a window on the input.
type scanner struct {
	*builder
	input  io.Reader
	window []byte
	pos    int
	end    int
	// refillAt is the position from which less than lookahead is left.
	refillAt int
	drained  bool
	line     int32
	text     []byte
}

func newScanner(b *builder, input io.Reader) scanner {
	s := scanner{builder: b, input: input, window: make([]byte, windowSize+lookahead), line: 1}
	s.refill()
	s.accept(byteOrderMark)
	return s
}

func (s *scanner) refill() {
	kept := copy(s.window, s.window[s.pos:s.end])
	n, err := io.ReadFull(s.input, s.window[kept:windowSize])
	s.pos, s.end = 0, kept+n
	clear(s.window[s.end:][:lookahead])
	s.refillAt = s.end - lookahead
	if err != nil {
		s.drained, s.refillAt = true, len(s.window)
	}
}

func (s *scanner) atEnd() bool { return s.drained && s.pos >= s.end }

func (s *scanner) fail(cause string) { s.failAt(s.line, cause) }

// failExpecting reports that something else stands where wanted should.
func (s *scanner) failExpecting(wanted string) {
	found := "end of file"
	if s.peek(); !s.atEnd() {
		found = quote(string(s.window[s.pos:max(s.wordEnd(), s.pos+1)]))
	}
	s.fail(unexpected(found, wanted))
}

// peek skips blanks and comments, and returns the next byte without taking it.
func (s *scanner) peek() byte {
	if c := s.window[s.pos]; c > '/' && s.pos < s.refillAt {
		return c
	}
	return s.skipBlanks()
}

func (s *scanner) skipBlanks() byte {
	for {
		if s.pos >= s.refillAt {
			s.refill()
		}
		switch c := s.window[s.pos]; {
		case c == ' ' || c == '\t' || c == '\r' || c == '\f':
			s.pos++
		case c == '\n':
			s.pos++
			s.line++
		case c == '%':
			s.skipTo("\n")
		case c == '/' && s.window[s.pos+1] == '*':
			opened := s.line
			s.pos += 2
			if s.skipTo("*/"); !s.accept("*/") {
				s.failAt(opened, "the comment is never closed")
			}
		default:
			return c
		}
	}
}

// skipTo moves to the next mark, or to the end of the input.
func (s *scanner) skipTo(mark string) {
	for {
		rest := s.window[s.pos:s.end]
		length := bytes.Index(rest, []byte(mark))
		done := length >= 0 || s.drained
		if !done {
			length = max(len(rest)-len(mark), 0)
		} else if length < 0 {
			length = len(rest)
		}
		s.line += int32(bytes.Count(rest[:length], []byte("\n")))
		if s.pos += length; done {
			return
		}
		s.refill()
	}
}

// accept takes mark if it stands at the very position.
func (s *scanner) accept(mark string) bool {
	if string(s.window[s.pos:s.pos+len(mark)]) != mark {
		return false
	}
	s.pos += len(mark)
	return true
}

// take takes c if it comes next.
func (s *scanner) take(c byte) bool {
	if s.window[s.pos] != c || s.pos >= s.refillAt {
		if s.peek() != c {
			return false
		}
	}
	s.pos++
	return true
}

// takePair takes `..` or `::` if it comes next.
func (s *scanner) takePair(c byte) bool {
	if s.peek() != c || s.window[s.pos+1] != c {
		return false
	}
	s.pos += 2
	return true
}

func (s *scanner) expect(c byte) {
	if !s.take(c) {
		s.failExpecting(quote(string(c)))
	}
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// inWord admits every byte beyond ASCII, since MiniZinc's identifiers may be Unicode.
var inWord = func() (table [256]bool) {
	for c := range table {
		table[c] = c >= 0x80 || c == '_' || isDigit(byte(c)) || 'a' <= c|0x20 && c|0x20 <= 'z'
	}
	return table
}()

func startsWord(c byte) bool { return inWord[c] && !isDigit(c) || c == '\'' }

func (s *scanner) wordEnd() int {
	window, end := s.window, s.pos
	for inWord[window[end]] {
		end++
	}
	return end
}

// word takes an identifier or a keyword. The bytes last until the next peek.
func (s *scanner) word() []byte {
	end := s.wordEnd()
	if end == s.pos {
		return s.quotedWord()
	}
	return s.takeUntil(end)
}

// quotedWord keeps the quotes, since the output must repeat them.
func (s *scanner) quotedWord() []byte {
	rest := s.window[s.pos+1 : min(s.end, s.pos+MaxWord)]
	length := bytes.IndexAny(rest, "'\r\n")
	if length < 0 || rest[length] != '\'' {
		s.fail("the quoted identifier is never closed")
		return nil
	}
	return s.takeUntil(s.pos + length + 2)
}

func (s *scanner) takeUntil(end int) []byte {
	if end-s.pos > MaxWord {
		s.failLongWord()
	}
	word := s.window[s.pos:end]
	s.pos = end
	return word
}

func (s *scanner) failLongWord() {
	s.fail(fmt.Sprintf("a name or number is longer than the limit of %d bytes", MaxWord))
}

// number takes an integer or a float. An infinity comes back as the integer ±Infinity.
func (s *scanner) number() Expr {
	const safeDigits = 18
	window, start := s.window, s.pos
	if window[start] == '-' {
		start++
	}
	end, value := start, int64(0)
	for ; isDigit(window[end]); end++ {
		value = 10*value + int64(window[end]-'0')
	}
	if next := window[end]; end == start || end-start > safeDigits || inWord[next] || next == '.' && window[end+1] != '.' {
		return s.unusualNumber()
	}
	if start > s.pos {
		value = -value
	}
	s.pos = end
	return Expr{value, Int}
}

func (s *scanner) unusualNumber() Expr {
	end := s.pos
	if c := s.window[end]; c == '-' || c == '+' {
		end++
	}
	for ; ; end++ {
		c := s.window[end]
		fraction := c == '.' && isDigit(s.window[end+1])
		exponentSign := (c == '-' || c == '+') && s.window[end-1]|0x20 == 'e'
		if !inWord[c] && !fraction && !exponentSign {
			break
		}
	}
	if end == s.pos {
		s.failExpecting("a number")
		return Expr{}
	}
	value, cause := parseNumber(s.takeUntil(end))
	if cause != "" {
		s.fail(cause)
	}
	return value
}

// stringLiteral takes a string and undoes its escapes. The bytes last until the next string.
func (s *scanner) stringLiteral() []byte {
	s.text = s.text[:0]
	for s.pos++; ; s.pos++ {
		if s.pos >= s.refillAt {
			s.refill()
		}
		c := s.window[s.pos]
		switch {
		case c == '"':
			s.pos++
			return s.text
		case c == '\n' || s.atEnd():
			s.fail("the string is never closed")
			return nil
		case c == '\\' && s.window[s.pos+1] != '\n' && s.window[s.pos+1] != endMark:
			s.unescape()
		default:
			s.text = append(s.text, c)
		}
	}
}

// unescape leaves the position on the last byte of the escape.
func (s *scanner) unescape() {
	const longestEscape = len(`\x00`)
	escape := string(s.window[s.pos : s.pos+longestEscape])
	c, _, rest, err := strconv.UnquoteChar(escape, '"')
	if err != nil {
		// Any other character, such as an apostrophe, stands for itself.
		c, rest = rune(escape[1]), escape[2:]
	}
	s.text = append(s.text, byte(c))
	s.pos += len(escape) - len(rest) - 1
}
