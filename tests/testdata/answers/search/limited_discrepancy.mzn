% solutions: 24
% The search widens until it has met each permutation, once.
include "all_different.mzn";
include "seapearl.mzn";
array[1..4] of var 1..4: x;
constraint all_different(x);
solve :: int_search(x, input_order, indomain_min) :: limited_discrepancy satisfy;
