% solutions: 4
% A triangle stays connected with all its edges, or any two.
include "connected.mzn";
array[1..3] of var bool: edge;
constraint connected([1, 1, 2], [2, 3, 3], [true, true, true], edge);
