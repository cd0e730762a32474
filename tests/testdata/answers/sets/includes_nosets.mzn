% solutions: 3
% A model may include the standard decomposition of sets, and use its Booleans.
include "nosets.mzn";
var set of {1, 2, 4}: s;
constraint card(s) = 2 \/ s = {4};
constraint set2bools(s)[4];
constraint not set2bools(s, 3..4)[3];
constraint setarray2bools([s, s])[8];
constraint set2bools({1, 3})[3] /\ not set2bools({1, 3}, 1..4)[4];
solve satisfy;
