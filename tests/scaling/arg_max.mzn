% usual: n = 200
% The positions of the greatest and least of n variables.
include "globals.mzn";

int: n;
array[1..n] of var 1..1000: x;

constraint arg_max(x) > n div 2 /\ arg_min(x) > n div 3;

solve :: int_search(x, input_order, indomain_max) satisfy;
