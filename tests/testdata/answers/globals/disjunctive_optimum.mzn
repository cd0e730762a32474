% optimum: 65
% One machine, release dates and weights.
include "disjunctive.mzn";
array[1..5] of var 0..15: start;
constraint disjunctive(start, [2, 5, 1, 3, 2]);
constraint start[3] >= 4 /\ start[5] >= 2;
solve minimize sum(i in 1..5)([1, 6, 4, 2, 3][i] * start[i]);
