% optimum: 3
include "globals.mzn";
var 0..1000000: x;
var 1..3: y;
var int: total;
constraint cost_mdd([x, y], 3, [1, 2, 2], 5, [1, 1, 2, 2, 3], [0..9, 10..900000, {1}, {2, 3}, {2}], [1, 5, 7, 0, -2], [2, 3, 0, 0, 0], total);
constraint x + y > 12;
solve minimize total;
