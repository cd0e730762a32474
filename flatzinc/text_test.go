package flatzinc

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

const satisfy = "solve satisfy;"

var textModels = []struct{ name, input, want string }{
	{"solve item alone", satisfy, "satisfy"},
	{"domains", "var int: a; var bool: b; var -2..3: c; var {5,1,2,2,3}: d; var 1..0: e; var {}: f; var 1..infinity: g;" + satisfy,
		"a:{-infinity..infinity}; b:{0..1} bool; c:{-2..3}; d:{1..3,5..5}; e:{}; f:{}; g:{1..infinity}; satisfy"},
	{"numbers", "constraint p(0x1F,-0o17,007,+2,4611686018427387904,-4611686018427387904,1.5,-2e3,1.0E-2);" + satisfy,
		"p(31,-15,7,2,4611686018427387904,-4611686018427387904,1.5f,-2000f,0.01f); satisfy"},
	{"sets", "constraint p(-infinity..1 union {3} union 4..5, {}, 2 .. 1, {true}, [1..2,{4}]);" + satisfy,
		"p({-infinity..1,3..5},{},{},{1..1},[{1..2},{4..4}]); satisfy"},
	{"parameters", "int: n = 3; bool: t = true; float: f = 1; set of int: s = {1,3}; array [1..2] of int: a = [n,4]; constraint p(n,t,f,s,a,a[2]); solve minimize n;",
		"p(3,true,1f,{1..1,3..3},[3,4],4); minimize 3"},
	{"aliases narrow their variable", "var 1..9: x; var 3..20: y :: output_var = x; var {2,4,5}: z = y; solve maximize z;",
		"x:{4..5}; output y=x; maximize x"},
	{"constant initialisers", "var 1..5: x :: output_var = 3; var bool: b = false; constraint p(x,b);" + satisfy,
		"p(3,false); output x=3; satisfy"},
	{"constant outside its domain", "var 1..2: x :: output_var = 3;" + satisfy, "x:{}; output x=x; satisfy"},
	{"element domains", "var 1..9: x; array [1..2] of var 2..4: a = [x,3];" + satisfy, "x:{2..4}; satisfy"},
	{"element outside its domain", "array [1..1] of int: a = [7]; array [1..1] of var 2..4: b = a; constraint p(a,b);" + satisfy,
		"b:{}; p([7],[b]); satisfy"},
	{"output arrays", "var bool: b; array [1..2] of var bool: a :: output_array([0..1,5..5]) = [b,true]; array [1..0] of var int: e :: output_array([1..0,{}]) = [];" + satisfy,
		"b:{0..1} bool; output a{0..1,5..5}=[b,true]; output e{1..0,1..0}=[]; satisfy"},
	{"set variables", "var set of 1..3: s; var set of {2,3,9}: t :: output_var = s; var set of 1..0: e;" + satisfy, "s:{2..3} set; e:{} set; output t=s; satisfy"},
	{"fixed sets", "array [1..1] of var set of 1..3: s :: output_array([1..1]) = [{1,3}];" + satisfy, "output s{1..1}=[{1..1,3..3}]; satisfy"},
	{"predicates", "predicate p(array [int] of var int: xs, array [1..2] of 1..3: a, array [int,int] of bool: t, var set of {1,2}: s, set of int: u, 0.0..1.0: f); predicate q();" + satisfy, "satisfy"},
	{"notes", `var 1..2: domain :: var_is_introduced :: mzn_path("a;b\"") :: other([f(1,g),{1},1.0..2.0]); constraint p() :: domain :: defines_var(domain);
		constraint q() :: bounds_propagation :: "named"; constraint r() :: value_propagation :: defines_var(3);` + satisfy,
		"domain:{1..2} introduced; p() domain defines domain; q() bounds; r() value; satisfy"},
	{"search", `var 1..2: x; array [1..1] of var int: a = [x]; solve :: seq_search([int_search(a,first_fail,x (1))]) :: x :: say("a\n\"\'\x41é", 0.5) satisfy;`,
		`x:{1..2}; satisfy :: seq_search([int_search([x],first_fail(),x(1))]),x(),say("a\n\"'Aé",0.5f)`},
	{"layout", byteOrderMark + "% a; comment\r\nvar\t1..2 : 'a b' /* ; */ ;\r\nconstraint p ( [ 'a b' , ] ) ;\r\nsolve satisfy; % end", "'a b':{1..2}; p(['a b']); satisfy"},
	{"names like introduced ones", "var 1..1: X_INTRODUCED_7_; var 2..2: X_INTRODUCED_07_; var 3..3: X_INTRODUCED_999999999_; var 4..4: X_INTRODUCED__; constraint p(X_INTRODUCED__,X_INTRODUCED_999999999_,X_INTRODUCED_07_,X_INTRODUCED_7_);" + satisfy,
		"X_INTRODUCED_7_:{1..1}; X_INTRODUCED_07_:{2..2}; X_INTRODUCED_999999999_:{3..3}; X_INTRODUCED__:{4..4}; p(X_INTRODUCED__,X_INTRODUCED_999999999_,X_INTRODUCED_07_,X_INTRODUCED_7_); satisfy"},
}

func TestReadText(t *testing.T) {
	for _, c := range textModels {
		t.Run(c.name, func(t *testing.T) {
			if got := render(mustRead(t, ReadText, c.input)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

var textFaults = []struct{ input, want string }{
	{"", "m:1: the file ends without a solve item"},
	{"var int: x;\n", "m:2: the file ends without a solve item"},
	{"var int: x", `m:1: expected ";" or "=" or an annotation, not end of file`},
	{"var int: x\nvar int: y;", `m:2: expected ";" or "=" or an annotation, not "var"`},
	{"\nvar int x;", `m:2: expected ":", not "x"`},
	{"var: x;", `m:1: expected an expression or "bool" or "float" or "int" or "set", not ":"`},
	{`include "globals.mzn";`, `m:1: expected a declaration, a constraint or a solve item, not "include"`},
	{"solve maximise x;", `m:1: expected an annotation or "maximize" or "minimize" or "satisfy", not "maximise"`},
	{"constraint p;", `m:1: expected arguments, not ";"`},
	{"constraint p(1,\n[2", `m:2: expected "," or "]", not end of file`},
	{"constraint p(1,,2);", `m:1: expected an expression, not ","`},
	{"\x00", `m:1: unexpected character "\x00"`},
	{"/* a\nb */ constraint p(\r\nx);", `m:3: unknown identifier "x"`},
	{"/* a\n", "m:1: the comment is never closed"},
	{`solve :: a("b`, "m:1: the string is never closed"},
	{"var int: 'x;", "m:1: the quoted identifier is never closed"},
	{satisfy + "\n" + satisfy, "m:2: nothing may follow the solve item"},
	{"var int: x;\nvar bool: x;", `m:2: "x" is declared twice`},
	{"var int: X_INTRODUCED_1_; int: X_INTRODUCED_1_ = 1;", `m:1: "X_INTRODUCED_1_" is declared twice`},
	{"int: n = 4611686018427387905;", `m:1: the number "4611686018427387905" is out of range`},
	{"var -99999999999999999999..0: x;", `m:1: the number "-99999999999999999999" is out of range`},
	{"int: n = 0x7fffffffffffffff;", `m:1: the number "0x7fffffffffffffff" is out of range`},
	{"int: n = 12ab;", `m:1: "12ab" is not a number`},
	{"float: f = 1e999;", `m:1: "1e999" is not a 64-bit float`},
	{"int: n = -infinity;", "m:1: infinity may only be the end of a range"},
	{"var 0.0..1.0: f; var int: x = f;", `m:1: "x" needs an integer, not a float`},
	{"0.0..1.0: f = 1.5;", `m:1: the value of "f" is outside its declared domain`},
	{"var 3: x;", "m:1: a domain must be a range or a set, not an integer"},
	{"int: n;", `m:1: "n" needs a value`},
	{"1..2: n = 3;", `m:1: the value of "n" is outside its declared domain`},
	{"var int: x; int: n = x;", `m:1: "n" needs an integer, not a variable`},
	{"var int: x; var bool: b = x;", `m:1: "b" needs a Boolean, not an integer`},
	{"array [1..1] of int: a = 1;", `m:1: "a" needs an array, not an integer`},
	{"array [1..1] of int: a = [[1]];", `m:1: "a" needs an integer, not an array`},
	{"array [1..4611686018427387904] of int: a = [1];", `m:1: "a" needs the index set 1..1`},
	{"array [0..1] of int: a = [1];", `m:1: "a" needs the index set 1..1`},
	{"array [1..1] of int: a = [1]; int: n = a[2];", "m:1: the subscript is outside 1..1"},
	{"array [1..1] of var int: a :: output_array([1..2]) = [1];", `m:1: the index sets in output_array do not fit "a"`},
	{"solve :: " + strings.Repeat("a([", MaxNesting), "m:1: nesting is deeper than the limit of 200"},
	{"var int: " + strings.Repeat("x", MaxWord+1), "m:1: a name or number is longer than the limit of 4096 bytes"},
	{strings.Repeat("x ", maxItemTokens+1), "m:1: the item does not end within"},
}

func TestReadTextFaults(t *testing.T) {
	for _, c := range textFaults {
		_, err := ReadText(t.Context(), "m", strings.NewReader(c.input))
		wantFault(t, err, c.want)
	}
}

func TestReadTextAcrossRefills(t *testing.T) {
	for _, c := range textModels {
		input := strings.TrimPrefix(c.input, byteOrderMark)
		// Each byte of the model in turn is the one at which the window moves.
		for shift := range len(input) {
			padding := "/*" + strings.Repeat("*", windowSize-lookahead-shift-4) + "*/"
			tail := strings.Repeat(" ", 2*lookahead)
			if got := render(mustRead(t, ReadText, padding+input+tail)); got != c.want {
				t.Fatalf("%s, shifted by %d:\ngot  %s\nwant %s", c.name, shift, got, c.want)
			}
		}
	}
}

func TestReadTextLongerThanTheWindow(t *testing.T) {
	const length = 3 * windowSize
	long := strings.Repeat("x", length)
	m := mustRead(t, ReadText, fmt.Sprintf("%%%s\n/*%s*/array [1..%d] of int: a = [%s];\nconstraint p(a,[2]);\nsolve :: s(\"%[1]s\") satisfy;",
		long, strings.Repeat("\n", length), length, strings.Repeat("1,", length)))
	if got := m.Array(m.Constraints[0].Args[0]); !slices.Equal(got, slices.Repeat([]Expr{{1, Int}}, length)) {
		t.Errorf("got an array of %d elements, want %d ones", len(got), length)
	}
	if got := m.Text(m.Call(m.Solve.Annotations[0]).Args[0]); got != long {
		t.Errorf("got a string of %d bytes, want %d", len(got), length)
	}
	if m.Constraints[0].Line != length+3 || m.Solve.Line != length+4 {
		t.Errorf("got lines %d and %d, want %d and the next", m.Constraints[0].Line, m.Solve.Line, length+3)
	}
}

func TestReadTextShares(t *testing.T) {
	m := mustRead(t, ReadText, "var 1..3: x; var 0..5: y; var {1,2,3}: z; array [1..1] of var int: a = [x]; constraint p(a); constraint q(a);"+satisfy)
	if m.Constraints[0].Args[0] != m.Constraints[1].Args[0] {
		t.Error("a named array is not shared")
	}
	if &m.Variables[0].Domain[0] != &m.Variables[2].Domain[0] {
		t.Error("equal domains are not shared")
	}
}
