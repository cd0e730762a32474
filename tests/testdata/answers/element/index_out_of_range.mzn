% solutions: 32
% An index off the array falsifies the nearest comparison, not the model.
array[-1..1] of var 1..2: row;
var -3..2: k;
var bool: high;
constraint high <-> row[k] > 1;
constraint high \/ k < 0;
