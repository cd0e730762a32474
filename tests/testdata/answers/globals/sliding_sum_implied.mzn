% solutions: 36
include "globals.mzn";
array[1..3] of var 0..2: x;
var bool: b;
constraint b -> sliding_sum(2, 3, 2, x);
