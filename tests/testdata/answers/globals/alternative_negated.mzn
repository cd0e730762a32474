% solutions: 23
include "globals.mzn";
var opt 1..2: whole;
array[1..2] of var opt 1..2: start;
constraint not alternative(whole, 1, start, [1, 1]);
