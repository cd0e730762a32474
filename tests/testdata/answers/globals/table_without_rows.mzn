% solutions: 4
% A table without rows is false, which leaves the diagonal.
include "table.mzn";
array[1..2] of var 0..3: x;
constraint x[1] = x[2] \/ table(x, array2d(1..0, 1..2, []));
