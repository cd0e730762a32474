package flatzinc

import (
	"io"
	"strings"
	"testing"
	"testing/iotest"
)

// jsonModel completes the given members to a satisfaction problem.
func jsonModel(members string) string { return `{` + members + `, "solve": {"method": "satisfy"}}` }

var jsonModels = []struct{ name, input, want string }{
	{"solve item alone", byteOrderMark + "{\"solve\":\r\n{\"method\": \"satisfy\"}}\r\n", "satisfy"},
	{"variables", jsonModel(`"variables": {"a": {"type": "int"}, "b": {"introduced": true, "type": "bool"}, "c": {"domain": [[5,6],[1,4],[9,9]], "type": "int"},
		"\u0064": {"type": "int", "domain": [], "defined": true}, "e": {"type": "bool", "domain": [[true,true]], "ann": ["var_is_introduced", {"id": "f", "args": []}]}}`),
		"a:{-infinity..infinity}; b:{0..1} bool introduced; c:{1..6,9..9}; d:{}; e:{1..1} bool introduced; satisfy"},
	{"literals", jsonModel(`"constraints": [{"id": "p", "args": [-4611686018427387904, 1.5, false, {"set": [[1,2]]}, {"string": "a\n"}, []], "ann": ["domain"]}]`),
		`p(-4611686018427387904,1.5f,false,{1..2},"a\n",[]) domain; satisfy`},
	{"names used before their declarations", `{"solve": {"ann": ["x", {"args": ["a", "first_fail"], "id": "s"}], "objective": "x", "method": "minimize"}, "output": ["a", "x"],
		"constraints": [{"defines": "x", "args": ["a", ["x"]], "id": "p"}], "arrays": {"a": {"a": ["x", 2]}}, "variables": {"x": {"type": "int", "domain": [[1,2]]}}}`,
		"x:{1..2}; p([x,2],[x]) defines x; output a{1..2}=[x,2]; output x=x; minimize x :: x(),s([x,2],first_fail())"},
	{"aliases", jsonModel(`"variables": {"z": {"type": "int", "rhs": "y", "domain": [[0,4]]}, "y": {"type": "int", "rhs": "x", "domain": [[3,9]]},
		"x": {"type": "int"}, "k": {"type": "int", "rhs": 7}}, "output": ["z", "k"]`), "x:{3..4}; output z=x; output k=7; satisfy"},
	{"infinity as MiniZinc writes it", `{"variables": {"infinity2": {"type": "int", "domain": [[-infinity, 1], [3, infinity]]}},
		"solve": {"method": "satisfy", "ann": [{"id": "f", "args": [infinity, {"string": "\", infinity\\"}, {"set": [[1, infinity]]}]}]}}`,
		`infinity2:{-infinity..1,3..infinity}; satisfy :: f(infinity(),"\", infinity\\",{1..infinity})`},
	{"control character in a string", jsonModel("\"constraints\": [{\"id\": \"p\", \"args\": [{\"string\": \"a\x01b\"}]}]"), `p("a b"); satisfy`},
	{"sets", jsonModel(`"variables": {"t": {"type": "set of int", "rhs": "s", "domain": [[2,9]]}, "s": {"type": "set of int", "domain": [[1,3]]},
		"e": {"type": "set of int", "domain": []}}, "output": ["t"]`), "s:{2..3} set; e:{} set; output t=s; satisfy"},
	{"unknown keys", jsonModel(`"version": "1.0", "later": [{"a": [null]}, 2]`), "satisfy"},
}

func TestReadJSON(t *testing.T) {
	for _, c := range jsonModels {
		t.Run(c.name, func(t *testing.T) {
			if got := render(mustRead(t, ReadJSON, c.input)); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

func TestInfinityMayStraddleAnyTwoReads(t *testing.T) {
	const constraint = `{"id": "p", "args": [{"set": [[-infinity, infinity]]}]}`
	input := jsonModel(`"constraints": [` + strings.Repeat(constraint+", ", 5000) + constraint + "]")
	want := strings.Repeat("p({-infinity..infinity}); ", 5001) + "satisfy"
	for _, reader := range []io.Reader{strings.NewReader(input), iotest.OneByteReader(strings.NewReader(input))} {
		if m, err := ReadJSON(t.Context(), "m", reader); err != nil || render(m) != want {
			t.Errorf("got another model, or %v", err)
		}
	}
}

var jsonFaults = []struct{ input, want string }{
	{"", "m:1: unexpected end of file"},
	{"{\n\"constraints\": [", "m:2: unexpected end of file"},
	{"[]", "m:1: expected an object, not an array"},
	{"{}", `m:1: the model has no "solve"`},
	{"{\"version\": 1\n\n\"solve\": {}}", "m:3: malformed JSON"},
	{jsonModel(`"version": 1`) + "\n{}", "m:2: nothing may follow the model"},
	{`{"solve": {"method": "maximise"}}`, `m:1: "solve" needs a "method"`},
	{`{"solve": {"method": "maximize"}}`, `m:1: "solve" needs an "objective"`},
	{jsonModel(`"variables": {"x": {}}`), `m:1: "x" has no "type"`},
	{jsonModel(`"variables": {"x": {"type": "real"}}`), `m:1: unknown type "real"`},
	{jsonModel("\"variables\": {\n\"x\": {\"type\": \"float\", \"rhs\": true}}"), `m:2: "x" needs a float, not a Boolean`},
	{jsonModel(`"variables": {"x": {"type": "int", "domain": [[0.5, 1]]}}`), `m:1: the domain of "x" must be of integers`},
	{jsonModel(`"variables": {"x": {"type": "int", "domain": [[1]]}}`), "m:1: expected a number, not the end of an array"},
	{jsonModel(`"variables": {"x": {"type": "int"}, "x": {"type": "int"}}`), `m:1: "x" is declared twice`},
	{jsonModel(`"variables": {"x": {"type": "int", "rhs": "y"}, "y": {"type": "int", "rhs": "x"}}`), `m:1: "y" stands for "x", which`},
	{jsonModel(`"arrays": {"a": {}}`), `m:1: "a" has no "a"`},
	{jsonModel(`"arrays": {"a": {"a": ["a"]}}`), `m:1: "a" has an array as an element`},
	{jsonModel(`"constraints": [{"id": "p"}]`), `m:1: a constraint needs "id" and "args"`},
	{jsonModel("\"constraints\": [\n\n{\"id\": \"p\", \"args\": [\"x\\ny\"]}\n]"), `m:3: unknown identifier "x\ny"`},
	{jsonModel(`"constraints": [{"id": "p", "args": [null]}]`), "m:1: expected an expression, not null"},
	{jsonModel(`"constraints": [{"id": "p", "args": [{}]}]`), `m:1: expected an object with "set"`},
	{jsonModel(`"constraints": [{"id": "p", "args": [4611686018427387905]}]`), `m:1: the number "4611686018427387905" is out of range`},
	{jsonModel(`"constraints": [{"id": "p", "args": [infinity]}]`), "m:1: " + strayInfinity},
	{jsonModel(`"constraints": [{"id": "p", "args": [infinite]}]`), "m:1: malformed JSON"},
	{`{"version": infin`, "m:1: malformed JSON"},
	{jsonModel(`"output": ["x"]`), `m:1: unknown identifier "x"`},
	{`{"constraints": [{"args": ` + strings.Repeat("[", 2*MaxNesting), "m:1: nesting is deeper than the limit"},
	{`{"solve": {"objective": ` + strings.Repeat(`{"args": [`, 2*MaxNesting), "m:1: nesting is deeper than the limit"},
	{`{"later": ` + strings.Repeat("[", 2*MaxNesting), "m:1: nesting is deeper than the limit"},
}

func TestReadJSONFaults(t *testing.T) {
	for _, c := range jsonFaults {
		_, err := ReadJSON(t.Context(), "m", strings.NewReader(c.input))
		wantFault(t, err, c.want)
	}
}
