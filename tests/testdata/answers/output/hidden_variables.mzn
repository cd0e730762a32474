% solutions: 6
% Each pair with x >= y counts once, however many values the hidden variables can take.
var 1..3: x;
var 1..3: y;
constraint let { var 0..5: a; var 0..5: b } in x >= y + a + b;
