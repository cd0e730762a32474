% solutions: 216
include "globals.mzn";
array[0..3] of var 0..3: x;
var 0..3: y;
constraint count(x, y, 2);
