% solutions: 7
% From node 0 to itself, or to either other node of a triangle with one edge doubled.
include "path.mzn";
array[0..2] of var bool: node;
array[0..3] of var bool: edge;
var -1..3: sink;
constraint path(array1d(0..3, [0, 0, 1, 2]), array1d(0..3, [1, 2, 2, 1]), 0, sink, node, edge);
