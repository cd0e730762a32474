% solutions: 12
include "globals.mzn";
array[0..3] of var 0..3: x;
var 0..3: y;
constraint global_cardinality_closed(x, [1, 2, 0], [y, 1, y - 1]);
