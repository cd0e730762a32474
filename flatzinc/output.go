package flatzinc

import (
	"bytes"
	"strconv"

	"github.com/seapearl/seapearl-go/model"
)

// The lines that tell MiniZinc how a search went, without their line ends.
const (
	MarkSolution      = "----------"
	MarkComplete      = "=========="
	MarkUnsatisfiable = "=====UNSATISFIABLE====="
	MarkUnbounded     = "=====UNBOUNDED====="
	MarkUnknown       = "=====UNKNOWN====="
)

// AppendSolution appends a `name = value;` line for each output, then the MarkSolution line.
func (m *Model) AppendSolution(buf []byte, a Assignment) []byte {
	for _, output := range m.Outputs {
		buf = append(append(buf, output.Name...), " = "...)
		if output.Value.Kind == Array {
			buf = m.appendArray(buf, output, a)
		} else {
			buf = m.appendScalar(buf, output.Value, a)
		}
		buf = append(buf, ";\n"...)
	}
	return append(buf, MarkSolution+"\n"...)
}

func (m *Model) appendArray(buf []byte, output Output, a Assignment) []byte {
	buf = strconv.AppendInt(append(buf, "array"...), int64(len(output.Dims)), 10)
	buf = append(buf, "d("...)
	for _, dim := range output.Dims {
		buf = append(appendRange(buf, dim), ", "...)
	}
	buf = append(buf, '[')
	for i, item := range m.Array(output.Value) {
		if i > 0 {
			buf = append(buf, ", "...)
		}
		buf = m.appendScalar(buf, item, a)
	}
	return append(buf, "])"...)
}

func (m *Model) appendScalar(buf []byte, e Expr, a Assignment) []byte {
	switch {
	case m.isBool(e):
		return strconv.AppendBool(buf, a.Of(e) != 0)
	case m.isSet(e):
		return appendSet(buf, m.SetIn(a, e))
	case m.isFloat(e):
		return AppendFloat(buf, a.Float(e))
	}
	return strconv.AppendInt(buf, a.Of(e), 10)
}

// AppendFloat appends the shortest text that MiniZinc reads as the same float.
func AppendFloat(buf []byte, f float64) []byte {
	start := len(buf)
	if buf = strconv.AppendFloat(buf, f, 'g', -1, 64); !bytes.ContainsAny(buf[start:], ".e") {
		buf = append(buf, ".0"...)
	}
	return buf
}

func appendSet(buf []byte, set IntSet) []byte {
	// Past this many values in a range, the list would be far longer than its source.
	const longestRun = 1 << 16
	listed := len(set) != 1
	for _, r := range set {
		listed = listed && uint64(r.Max-r.Min) < longestRun
	}
	if listed {
		return appendMembers(buf, set)
	}
	for i, r := range set {
		if i > 0 {
			buf = append(buf, " union "...)
		}
		buf = appendRange(buf, r)
	}
	return buf
}

func appendMembers(buf []byte, set IntSet) []byte {
	buf = append(buf, '{')
	for _, r := range set {
		for v := r.Min; v <= r.Max; v++ {
			buf = append(strconv.AppendInt(buf, v, 10), ',')
		}
	}
	return append(bytes.TrimSuffix(buf, []byte(",")), '}')
}

func appendRange(buf []byte, r Range) []byte {
	return appendBound(append(appendBound(buf, r.Min), ".."...), r.Max)
}

func appendBound(buf []byte, bound int64) []byte {
	switch bound {
	case model.Infinity:
		return append(buf, "infinity"...)
	case -model.Infinity:
		return append(buf, "-infinity"...)
	}
	return strconv.AppendInt(buf, bound, 10)
}
