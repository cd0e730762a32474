% solutions: 222
% A rectangle without width may be inside another.
include "globals.mzn";
array[1..3] of var 0..2: x;
array[1..3] of var 0..1: y;
var 0..2: d;
constraint diffn_nonstrict(x, y, [d, 2, 1], [1, 2, 1]);
