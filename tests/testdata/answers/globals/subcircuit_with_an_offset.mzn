% solutions: 21
include "globals.mzn";
array[3..6] of var 0..9: next;
constraint subcircuit(next);
