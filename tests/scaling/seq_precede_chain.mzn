% usual: n = 200
% n variables that use up to n values in ascending order.
include "globals.mzn";

int: n;
array[1..n] of var 1..n: x;

constraint seq_precede_chain(x);

solve :: int_search(x, input_order, indomain_max) satisfy;
