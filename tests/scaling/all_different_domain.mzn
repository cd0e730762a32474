% usual: n = 50
include "globals.mzn";

int: n;
array[1..n] of var 1..n: x;
constraint forall(i in 1..n)(x[i] in {v | v in 1..n where v = i \/ (i * i + 7 * v * v + i * v) mod 11 < 4});
constraint all_different(x) :: domain;
solve :: int_search(x, input_order, indomain_max) satisfy;
