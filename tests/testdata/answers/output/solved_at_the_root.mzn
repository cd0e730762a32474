% solutions: 1
% Propagation alone fixes both variables, and enumeration must still end.
var 2..5: x;
var 2..5: y;
constraint x * y <= 5;
