% usual: n = 200
% n variables that use 20 values in a given order.
include "globals.mzn";

int: n;
array[1..n] of var 1..20: x;

constraint value_precede_chain([7 * k mod 20 + 1 | k in 1..20], x);

solve :: int_search(x, input_order, indomain_max) satisfy;
