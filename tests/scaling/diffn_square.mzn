% usual: n = 60
% n rectangles in a square with room to spare.
include "diffn.mzn";
int: n;
array [1..n] of int: width = [1 + (i * i * 3 + i) mod 11 | i in 1..n];
array [1..n] of int: height = [1 + (i * i * 5 + 2 * i) mod 13 | i in 1..n];
int: side = 13 + ceil(sqrt(3 * sum (i in 1..n) (width[i] * height[i])));
array [1..n] of var 0..side: x;
array [1..n] of var 0..side: y;
constraint diffn(x, y, width, height);
solve :: int_search([[x[i], y[i]][k] | i in 1..n, k in 1..2], input_order, indomain_min) satisfy;
