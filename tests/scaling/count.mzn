% usual: n = 1000
include "globals.mzn";

int: n;
array[1..n] of var 1..5: x;
constraint forall(v in 1..4)(count(x, v) = n div 5);
solve :: int_search(x, input_order, indomain_min) satisfy;
