% solutions: 86
% An empty task may not be inside another.
include "globals.mzn";
array[1..3] of var opt 1..3: s;
var 0..2: d;
constraint disjunctive_strict(s, [d, 2, 1]);
