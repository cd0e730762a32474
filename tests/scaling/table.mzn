% usual: n = 2000
% A ring of 30 tables with n rows each.
include "globals.mzn";

int: n;
array[0..29] of var 0..22: x;
array[int, int] of int: rows = array2d(1..n, 1..5, [(r * r * (c + 6) + r * 7919 * c) mod 100003 mod 23 | r in 1..n, c in 1..5]);

constraint forall(i in 0..29)(table([x[(i + k * k) mod 30] | k in 0..4], rows));

solve :: int_search(x, input_order, indomain_min) satisfy;
