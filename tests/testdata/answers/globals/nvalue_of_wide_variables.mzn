% solutions: 6
include "globals.mzn";
array[1..3] of var 0..2000: x;
constraint nvalue(2, x) /\ member(x, 7) /\ member(x, 1999) /\ sum(x) >= 2013;
constraint forall(v in x)(v = 7 \/ v >= 1999);
