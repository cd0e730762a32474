% solutions: 190
% A duration, a demand and the capacity are variables that may be zero.
include "cumulative.mzn";
array[1..3] of var -2..0: start;
var 0..2: duration;
var 0..2: demand;
var 0..2: capacity;
constraint start[1] <= start[2];
constraint cumulative(start, [duration, 2, duration], [1, demand, 1], capacity);
