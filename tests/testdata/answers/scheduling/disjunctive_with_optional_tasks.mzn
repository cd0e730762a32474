% solutions: 90
% An absent or empty task may be anywhere.
include "globals.mzn";
array[1..3] of var opt 1..3: s;
var 0..2: d;
constraint disjunctive([s[1], s[2], s[3], <>], [d, 2, 1, 1]);
