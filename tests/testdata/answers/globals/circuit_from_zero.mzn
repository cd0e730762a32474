% solutions: 24
include "globals.mzn";
array[0..4] of var int: next;
constraint circuit(next);
