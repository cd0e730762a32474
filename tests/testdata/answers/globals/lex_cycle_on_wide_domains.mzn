% solutions: 0
% Each array comes before the other.
include "globals.mzn";
array[1..2] of var 0..1000000000: x;
array[1..2] of var 0..1000000000: y;
constraint lex_less([x[1], 1], [y[1], 0]) /\ lex_lesseq(y, x);
constraint x[2] = 0 /\ y[2] = 0;
