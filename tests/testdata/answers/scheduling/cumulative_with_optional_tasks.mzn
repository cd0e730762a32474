% solutions: 364
% One task is known to be absent, and one may have no length.
include "globals.mzn";
array[1..3] of var opt 1..3: s;
var 0..2: d;
var 0..2: r;
constraint cumulative([s[1], s[2], s[3], <>], [d, 2, 1, 1], [1, r, 2, 3], 2);
