% usual: n = 100
% n tasks with release times on one machine.
include "disjunctive.mzn";
int: n;
array [1..n] of int: duration = [1 + (i * i * 13 + i * 7) mod 97 | i in 1..n];
array [1..n] of var 0..2 * sum(duration): start;
constraint forall (i in 1..n) (start[i] >= (i * 7919) mod (20 * n));
constraint disjunctive(start, duration);
solve :: int_search(start, smallest, indomain_min) satisfy;
