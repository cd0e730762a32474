% solutions: 1604
% The bins are numbered from 3.
include "globals.mzn";
array[1..3] of var 2..5: x;
array[3..4] of var 0..4: l;
var bool: q;
constraint q -> bin_packing_load(l, x, [3, 1, 2]);
