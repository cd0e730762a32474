% solutions: 22
% 38 graphs on four nodes are connected, and 16 of those are trees.
include "globals.mzn";
array[int] of int: tail = [1, 1, 1, 2, 2, 3];
array[int] of int: head = [2, 3, 4, 3, 4, 4];
array[int] of bool: node = [true | n in 1..4];
array[1..6] of var bool: edge;
constraint connected(tail, head, node, edge) xor tree(4, 6, tail, head, 1, node, edge);
