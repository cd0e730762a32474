% solutions: 14
include "globals.mzn";
array[1..2] of var 0..3: x;
constraint not symmetric_all_different(x);
