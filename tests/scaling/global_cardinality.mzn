% usual: n = 200
include "globals.mzn";

int: n;
array[1..n] of var 1..20: x;
array[1..20] of var n div 25..n div 15: counts;
constraint global_cardinality(x, [v | v in 1..20], counts);
solve :: int_search(x, input_order, indomain_min) satisfy;
