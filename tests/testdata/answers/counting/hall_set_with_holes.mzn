% solutions: 0
include "all_different.mzn";
array[1..24] of var 1..60: x;
constraint forall(i in 1..21)(x[i] in {3 * k | k in 1..20});
constraint all_different(x);
solve satisfy;
