% solutions: 227
% Of 256 assignments, 24 differ pairwise, the 6 circuits among them. Five more are in the table.
include "globals.mzn";
array[1..4] of var 1..4: x;
constraint abs(circuit(x) + all_different(x ++ [5]) + table(x, [|1, 1, 1, 1|1, 1, 1, 2|1, 1, 2, 2|1, 2, 2, 2|2, 2, 2, 2|]) - 3) >= 3;
