% solutions: 4
% Zero and absent differ, in a context that needs both truth values.
var opt 0..1: x;
var opt -2..0: y;
var bool: equal;
constraint equal = (x = y);
constraint (y = 0) xor (equal \/ absent(x));
