% solutions: 0
% There is time to run the tasks in turn, but one needs more than there is.
include "cumulative.mzn";
array[1..2] of var 0..20: start;
constraint cumulative(start, [1, 3], [2, 7], 6);
