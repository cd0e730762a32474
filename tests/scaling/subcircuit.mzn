% usual: n = 50
include "globals.mzn";

int: n;
array[1..n] of var 1..n: next;
constraint subcircuit(next);
constraint forall(i in 1..n where i mod 2 = 1)(next[i] != i);
solve :: int_search(next, first_fail, indomain_min) satisfy;
