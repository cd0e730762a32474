% usual: n = 100
include "globals.mzn";

int: n;
array[1..n] of var 0..1000000000: x;
constraint all_different(x);
solve :: int_search(x, input_order, indomain_min) satisfy;
