% usual: n = 100
include "globals.mzn";

int: n;
array[1..n] of var 1..n: x;
constraint all_different(x);
constraint forall(i in 1..n - 1 where i mod 3 = 0)(x[i] > x[i + 1]);
solve :: int_search(x, first_fail, indomain_min) satisfy;
