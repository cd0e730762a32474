% solutions: 16
% Cayley's formula. The loop is in no tree.
include "weighted_spanning_tree.mzn";
array[1..7] of var bool: edge;
constraint weighted_spanning_tree(4, 7, [1, 1, 1, 2, 2, 3, 3], [2, 3, 4, 3, 4, 4, 3], [1 | e in 1..7], edge, 3);
