package flatzinc

// symbols maps identifiers to their values.
//
// Nearly all identifiers in a large model are MiniZinc's X_INTRODUCED_<n>_. These are found
// by n in a plain slice, which needs no hashing and keeps neighbours close in memory.
type symbols struct {
	numbered []symbol
	named    map[string]symbol
	others   []Expr
	count    int
}

// symbol is 0 if undeclared, i+1 for variable i, and ^i for others[i].
type symbol int32

const introducedPrefix = "X_INTRODUCED_"

// serialOf returns the n of X_INTRODUCED_<n>_, or -1 for any other name.
func serialOf[Name string | []byte](name Name) int {
	const start, mostDigits = len(introducedPrefix), 9
	end := len(name) - 1
	if end <= start || end > start+mostDigits || name[end] != '_' ||
		string(name[:start]) != introducedPrefix || name[start] == '0' && end > start+1 {
		return -1
	}
	serial := 0
	for i := start; i < end; i++ {
		if !isDigit(name[i]) {
			return -1
		}
		serial = 10*serial + int(name[i]-'0')
	}
	return serial
}

func (s *symbols) lookup(name []byte) (Expr, bool) {
	found := s.bySerial(serialOf(name))
	if found == 0 {
		found = s.named[string(name)]
	}
	switch {
	case found > 0:
		return Expr{int64(found - 1), Var}, true
	case found < 0:
		return s.others[^found], true
	}
	return Expr{}, false
}

func (s *symbols) bySerial(serial int) symbol {
	if serial < 0 || serial >= len(s.numbered) {
		return 0
	}
	return s.numbered[serial]
}

// declare reports false if the name is taken.
func (s *symbols) declare(name string, value Expr) bool {
	serial := serialOf(name)
	if s.bySerial(serial) != 0 || s.named[name] != 0 {
		return false
	}
	entry := symbol(value.Value + 1)
	if value.Kind != Var {
		entry = ^symbol(len(s.others))
		s.others = append(s.others, value)
	}
	s.count++

	// A serial far beyond the count of names would make the slice mostly waste.
	if serial < 0 || serial > 32*s.count+1<<18 {
		if s.named == nil {
			s.named = map[string]symbol{}
		}
		s.named[name] = entry
		return true
	}
	if serial >= len(s.numbered) {
		s.numbered = append(s.numbered, make([]symbol, 2*serial+1-len(s.numbered))...)
	}
	s.numbered[serial] = entry
	return true
}
