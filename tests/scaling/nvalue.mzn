% usual: n = 50
include "globals.mzn";

int: n;
array[1..n] of var 1..n: x;
constraint nvalue(n div 5, x);
solve :: int_search(x, input_order, indomain_min) satisfy;
