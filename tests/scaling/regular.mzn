% usual: n = 500
% A word of n letters in an automaton of 100 states.
include "globals.mzn";

int: n;
array[1..n] of var 1..5: x;

constraint regular(x, 100, 5, array2d(1..100, 1..5, [(q * q * s + 31 * q + 17 * s) mod 101 | q in 1..100, s in 1..5]), 1, 1..50);

solve :: int_search(x, input_order, indomain_min) satisfy;
