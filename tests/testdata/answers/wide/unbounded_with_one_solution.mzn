% solutions: 1
% A variable without bounds is not cut to some convenient range: x = 5000000000.
var int: x;
var int: y;
constraint x - y = 9000000000;
constraint x <= 5000000000 /\ y >= -4000000000;
