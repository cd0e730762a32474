% optimum: 4
include "globals.mzn";
array[3..6] of var 0..3: x;
var int: total;
constraint cost_regular(x, 2, 2, [| 1, 2 | 0, 1 |], 1, {2}, [| 3, -1 | 0, 3 |], total);
solve minimize total;
