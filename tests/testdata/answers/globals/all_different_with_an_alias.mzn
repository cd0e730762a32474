% solutions: 0
% Two places hold the same variable.
include "all_different.mzn";
array[1..3] of var 0..9: x;
constraint x[1] = x[3];
constraint all_different(x);
