% solutions: 3
% The paths from one node of a directed ring.
include "globals.mzn";
enum Town = {A, B, C};
array[int] of Town: tail = [A, B, C];
array[int] of Town: head = [B, C, A];
array[Town] of var bool: node;
array[1..3] of var bool: edge;
var Town: sink;
constraint dpath(tail, head, B, sink, node, edge) /\ dtree(tail, head, B, node, edge);
constraint dconnected(tail, head, node, edge) /\ dag(tail, head, node, edge);
