% usual: n = 300
% n long tasks on one resource, over a horizon of thousands of steps a task.
include "cumulative.mzn";
int: n;
array [1..n] of int: duration = [1 + (i * i * 7919 + i * 31) mod 9973 | i in 1..n];
array [1..n] of int: demand = [1 + (i * i * 17 + i * 5) mod 41 | i in 1..n];
array [1..n] of var 0..sum(duration): start;
constraint cumulative(start, duration, demand, 100);
solve :: int_search(start, input_order, indomain_min) satisfy;
