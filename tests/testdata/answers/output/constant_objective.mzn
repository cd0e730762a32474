% optimum: 5
% The compiler fixes everything, the objective included.
include "subcircuit.mzn";
array[1..3] of var 1..3: next;
constraint next = [1, 3, 2] /\ subcircuit(next);
solve maximize next[2] + next[3];
