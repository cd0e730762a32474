% solutions: 2
% Globals hold over nothing, and the empty array is printed.
include "globals.mzn";
array[1..0] of var 0..9: nothing;
var 1..2: limit;
constraint all_different(nothing) /\ decreasing(nothing);
constraint cumulative(nothing, nothing, nothing, limit);
