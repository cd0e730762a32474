% solutions: 4
% The second node is chosen exactly if x < 3, and the edge joins it to the first. This crashed MiniZinc 2.10.
include "globals.mzn";
var 1..4: x; var bool: edge;
constraint connected([1], [2], [true, sliding_sum(2, 4, 2, [x, x])], [edge]);
