% solutions: 9
% The earliest of equal values wins, and the result occurs among them.
include "globals.mzn";
var 1..3: x;
var 0..2: y;
var 1..4: low;
var 1..3: high;
constraint low = arg_min([x, low, y, x]);
constraint high = arg_max([y, x, y]);
