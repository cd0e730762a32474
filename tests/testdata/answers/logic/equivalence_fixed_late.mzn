% solutions: 3
% MiniZinc's optimiser would drop y > x once it has fixed p and q.
var 1..3: x; var 1..3: y; var bool: p; var bool: q;
constraint q -> ((y > x) <-> p);
constraint q;
constraint p;
