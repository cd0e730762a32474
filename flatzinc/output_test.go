package flatzinc

import "testing"

func TestAppendSolution(t *testing.T) {
	m := mustRead(t, ReadText, `var int: x :: output_var; var bool: b :: output_var; var int: hidden; var int: k :: output_var = 4;
		array [1..2] of var int: grid :: output_array([0..1,-3..-3]) = [x,7];
		array [1..2] of var bool: flags :: output_array([1..2]) = [b,false];
		array [1..0] of var int: none :: output_array([1..0]) = [];
		array [1..4] of var set of int: sets :: output_array([1..4]) = [{},{1,3,4},1..2,0..0 union 2..infinity];
		array [1..2] of var float: floats :: output_array([1..2]) = [2.0,0.5];`+satisfy)
	const want = `% kept
x = -5;
b = true;
k = 4;
grid = array2d(0..1, -3..-3, [-5, 7]);
flags = array1d(1..2, [true, false]);
none = array1d(1..0, []);
sets = array1d(1..4, [{}, {1,3,4}, 1..2, 0..0 union 2..infinity]);
floats = array1d(1..2, [2.0, 0.5]);
----------
`
	if got := string(m.AppendSolution([]byte("% kept\n"), Assignment{-5, 1, 9})); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
