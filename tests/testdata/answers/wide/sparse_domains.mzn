% solutions: 6
% Four pairs have x < y. Of the others, (60000, -59999) and (7, -4) have a listed sum.
var {-80000, 7, 60000}: x;
var {-59999, -4, 50000}: y;
constraint x < y \/ x + y in {1, 3, 99999};
