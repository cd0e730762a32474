% solutions: 39
% 25 of the 64 directed graphs on three nodes are acyclic.
include "dag.mzn";
array[1..6] of var bool: edge;
constraint not dag([1, 1, 2, 2, 3, 3], [2, 3, 1, 3, 1, 2], [true, true, true], edge);
