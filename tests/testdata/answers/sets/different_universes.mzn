% solutions: 21
% Operations and membership reach outside each set's universe.
var set of {-3, 1, 2}: s;
var set of 1..4: t;
constraint card(s symdiff t) = 2;
constraint -3 in (s diff t) \/ 9 in s \/ (s intersect t) superset {2};
constraint (s union t) != {-3, 4};
