% usual: n = 50
include "globals.mzn";

int: n;
array[1..n] of var 1..n: next;
constraint circuit(next);
solve :: int_search(next, first_fail, indomain_min) satisfy;
