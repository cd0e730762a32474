% usual: n = 20
% A diagram of n levels that adds up digits modulo 5.
include "globals.mzn";

int: n;
array[1..n] of var 0..2: x;
function int: node(int: level, int: total) = if level > n then 0 else 5 * (level - 1) + total mod 5 + 1 endif;

constraint mdd(x, 5 * n, [i | i in 1..n, t in 0..4], 15 * n,
  [node(i, t) | i in 1..n, t in 0..4, v in 0..2],
  [if i < n \/ (t + v) mod 5 = 3 then {v} else {} endif | i in 1..n, t in 0..4, v in 0..2],
  [node(i + 1, t + v) | i in 1..n, t in 0..4, v in 0..2]);

solve :: int_search(x, input_order, indomain_min) satisfy;
