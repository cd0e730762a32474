% solutions: 5
% The first three sets offer 0, 2 and 3 values, and the last does not fit.
var 0..4: k;
var set of 1..4: s;
var 1..6: x;
constraint s = [{}, {1, 4}, 2..4, {3, 6}][k];
constraint x in s;
