% solutions: 12
% Both index sets of a matrix of variables have offsets.
array[0..1, 2..3] of var 0..1: cell;
var -1..1: i;
var 2..4: j;
constraint cell[i, j] > cell[0, 2];
