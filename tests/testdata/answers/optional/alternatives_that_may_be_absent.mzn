% solutions: 63
include "alternative.mzn";
var opt 0..2: s; var 0..3: d; array[1..2] of var opt 0..3: starts; var 1..3: variable;
var opt 1..2: t; var 0..5: e; array[1..2] of var opt 0..1: others;
constraint alternative(s, d, starts, [2, variable]);
constraint alternative(t, e, others, [1, 4]);
solve satisfy;
