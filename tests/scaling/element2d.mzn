% usual: n = 50
% A walk of n steps over a constant matrix of 50 by 50 distances.
include "globals.mzn";

int: n;
array[1..50, 1..50] of int: distance = array2d(1..50, 1..50, [(a * a * 13 + b * 29 + a * b) mod 200 | a, b in 1..50]);
array[0..n] of var 1..50: x;

constraint sum(i in 1..n)(distance[x[i - 1], x[i]]) <= 60 * n;

solve :: int_search(x, input_order, indomain_max) satisfy;
