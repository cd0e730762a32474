% solutions: 2
% Neither index starts at 1.
include "globals.mzn";
var 0..3: row;
var 0..3: column;
constraint 1 in array2d(0..1, 2..3, [{1}, {2}, {1, 2}, {}])[row, column];
