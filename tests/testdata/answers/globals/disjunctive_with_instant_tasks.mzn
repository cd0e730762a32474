% solutions: 108
% A task without duration may fall within another.
include "disjunctive.mzn";
array[1..3] of var 1..4: start;
var 0..2: duration;
constraint disjunctive(start, [3, duration, 0]);
