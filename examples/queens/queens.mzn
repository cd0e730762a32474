% Place n queens on an n by n board so that none attacks another. Add -a to list every way.

include "all_different.mzn";

int: n;
array[1..n] of var 1..n: column;

constraint all_different(column);
constraint all_different([column[row] + row | row in 1..n]);
constraint all_different([column[row] - row | row in 1..n]);

solve :: int_search(column, first_fail, indomain_min) satisfy;

output [join(" ", [if fix(column[row]) = c then "Q" else "." endif | c in 1..n]) ++ "\n" | row in 1..n];
