% solutions: 3
% The rows alone bound the variables.
include "globals.mzn";
array[1..3] of var int: x;
constraint table(x, [| 1, 1000000000000, -7 | 2, 5, -1000000000000 | 2, 1000000000000, 0 |]);
