package guard

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// token is a word, a literal or an operator, at source[start:end]. A bracket stands for all up to its
// partner, with what is between them in inner. So does an if, up to its endif.
type token struct {
	text       string
	start, end int
	inner      tokens
}

type tokens []token

var closers = map[string]string{"(": ")", "[": "]", "{": "}", "if": "endif"}

// operators are those of several characters that matter here, longest first.
var operators = []string{"<->", "->", "<-", `/\`, `\/`, "::", "..", "==", "!=", "<=", ">="}

var spellings = map[string]string{"∧": `/\`, "∨": `\/`, "→": "->", "←": "<-", "↔": "<->", "⊻": "xor", "∈": "in"}

// scanner knows no grammar, and accepts any text. MiniZinc is the judge of that.
type scanner struct {
	source string
	at     int
}

// until returns the tokens up to a closer, which it passes, or to the end.
func (s *scanner) until(closer string) tokens {
	var list tokens
	for s.skipSpace(); s.at < len(s.source); s.skipSpace() {
		t := token{start: s.at}
		s.advance()
		t.text = s.source[t.start:s.at]
		if t.text == closer {
			break
		}
		if plain, known := spellings[t.text]; known {
			t.text = plain
		}
		if partner, opens := closers[t.text]; opens {
			t.inner = s.until(partner)
		}
		t.end = s.at
		list = append(list, t)
	}
	return list
}

func (s *scanner) skipSpace() {
	for s.at < len(s.source) {
		switch rest := s.source[s.at:]; {
		case rest[0] == '%':
			s.skipPast(1, "\n")
		case strings.HasPrefix(rest, "/*"):
			s.skipPast(2, "*/")
		case rest[0] <= ' ':
			s.at++
		default:
			return
		}
	}
}

func (s *scanner) skipPast(opener int, end string) {
	_, after, _ := strings.Cut(s.source[s.at+opener:], end)
	s.at = len(s.source) - len(after)
}

func isWordPart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func (s *scanner) advance() {
	rest := s.source[s.at:]
	first, size := utf8.DecodeRuneInString(rest)
	operator := slices.IndexFunc(operators, func(op string) bool { return strings.HasPrefix(rest, op) })
	switch {
	case first == '"':
		s.skipString()
	case first == '\'' || first == '`':
		s.skipPast(1, string(first))
	case isWordPart(first):
		s.at = len(s.source) - len(strings.TrimLeftFunc(rest, isWordPart))
	case operator >= 0:
		s.at += len(operators[operator])
	default:
		s.at += size
	}
}

func (s *scanner) skipString() {
	for s.at++; s.at < len(s.source) && s.source[s.at] != '"'; {
		switch rest := s.source[s.at:]; {
		case strings.HasPrefix(rest, `\(`):
			s.at += 2
			s.until(")")
		case rest[0] == '\\':
			s.at += 2
		default:
			s.at++
		}
	}
	s.at = min(s.at+1, len(s.source))
}

func (t token) isString() bool { return t.text[0] == '"' }

func (t token) isName() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return first == '\'' || unicode.IsLetter(first) || first == '_' && len(t.text) > 1
}

// index returns the place of the first token with one of the texts, or the length. It does not look into brackets.
func (list tokens) index(texts ...string) int {
	for i, t := range list {
		if slices.Contains(texts, t.text) {
			return i
		}
	}
	return len(list)
}

func (list tokens) has(texts ...string) bool { return list.index(texts...) < len(list) }

// startsWith reports whether the first tokens have these texts.
func (list tokens) startsWith(texts ...string) bool {
	return len(list) >= len(texts) && slices.EqualFunc(list[:len(texts)], texts, func(t token, text string) bool { return t.text == text })
}

// split returns the parts between separators, but for empty ones.
func (list tokens) split(separators ...string) []tokens {
	var parts []tokens
	for len(list) > 0 {
		at := list.index(separators...)
		if at > 0 {
			parts = append(parts, list[:at])
		}
		list = list[min(at+1, len(list)):]
	}
	return parts
}

// names appends the names in the tokens, at any depth.
func (list tokens) names(names []string) []string {
	for _, t := range list {
		if t.isName() {
			names = append(names, t.text)
		}
		names = t.inner.names(names)
	}
	return names
}

// calls reports whether one of the functions is called, at any depth.
func (list tokens) calls(functions []string) bool {
	for i, t := range list {
		if slices.Contains(functions, t.text) && list[i+1:].startsWith("(") || t.inner.calls(functions) {
			return true
		}
	}
	return false
}
