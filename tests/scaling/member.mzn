% usual: n = 1000
include "globals.mzn";

int: n;
array[1..n] of var 1..50: x;
array[1..5] of var 1..50: y;
constraint forall(k in 1..5)(member(x, y[k])) /\ strictly_increasing(y);
solve :: int_search(y ++ x, input_order, indomain_min) satisfy;
