% solutions: 3
var set of 1..1000000000: s;
constraint card(s) = 3 /\ min(s) = 250000 /\ max(s) = 250004;
