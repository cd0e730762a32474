% solutions: 3
% A set that can hold nothing precedes each of the three non-empty ones.
var set of 1..0: void;
var set of 1..2: s;
constraint void < s /\ void subset s /\ card(void union s) > card(void);
