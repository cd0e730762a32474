% usual: n = 50
include "globals.mzn";

int: n;
array[1..n] of var 1..n: f;
array[1..n] of var 1..n: g;
constraint inverse(f, g);
constraint forall(i in 1..n)(f[i] != i);
solve :: int_search(f, first_fail, indomain_min) satisfy;
