% solutions: 4
% Labels of a billion values are never listed.
include "globals.mzn";
var int: x;
var int: y;
constraint mdd([x, y], 3, [1, 2, 2], 4, [1, 1, 2, 3], [1..1000000000, {-5}, 7..1000000000, -1000000000..0], [2, 3, 0, 0]);
constraint x + y = 10 \/ x + y = -6;
