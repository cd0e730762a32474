% usual: n = 50
include "globals.mzn";

int: n;
array[1..n] of var 0..n div 2: x;
constraint all_different_except_0(x);
solve :: int_search(x, input_order, indomain_max) satisfy;
