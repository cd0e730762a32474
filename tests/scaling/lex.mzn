% usual: n = 200
% Twenty rows of length n in strict order.
include "globals.mzn";

int: n;
array[1..20, 1..n] of var 0..3: x;

constraint forall(i in 1..19)(lex_less(x[i, ..], x[i + 1, ..]));

solve :: int_search(array1d(x), input_order, indomain_min) satisfy;
