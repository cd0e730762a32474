% optimum: 0
include "all_different.mzn";
array[1..20] of var 1..19: x;
var bool: b;
constraint b -> all_different(x);
solve maximize b + 0;
