% solutions: 0
% One variable has no value to take.
var 0..1: fine;
var 1..0: void;
constraint fine != void;
