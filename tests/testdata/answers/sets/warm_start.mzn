% first: s = {2,5};
var set of 1..6: s;
constraint card(s) = 2;
solve :: warm_start([s], [{2, 5}]) satisfy;
