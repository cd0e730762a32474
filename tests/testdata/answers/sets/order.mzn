% solutions: 4
% As sorted lists, {1,2} < {1,2,3} < {1,3} < {2} < {2,3} < {3}.
var set of 1..3: s;
constraint {1, 2} < s /\ s <= {2, 3};
