% optimum: 9
include "steiner.mzn";
array[1..4] of var bool: node;
array[1..6] of var bool: edge;
var int: cost;
constraint steiner(4, 6, [1, 1, 2, 1, 2, 3], [2, 3, 3, 4, 4, 4], [5, 5, 5, 3, 3, 3], node, edge, cost);
constraint node[1] /\ node[2] /\ node[3];
solve minimize cost;
