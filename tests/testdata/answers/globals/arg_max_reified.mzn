% solutions: 12
% The predicate may be false, and the array starts at 0.
include "globals.mzn";
array[0..1] of var 1..2: x;
var 0..2: position;
var bool: right;
constraint right <-> maximum_arg(x, position);
