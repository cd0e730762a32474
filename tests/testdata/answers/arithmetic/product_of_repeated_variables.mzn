% solutions: 29
% One variable may fill several places of a product.
var -3..3: x;
var -2..8: square;
var -1..2: y;
var -3..1: z;
constraint int_times(x, x, square);
constraint int_times(y, z, z);
constraint x * y != z;
