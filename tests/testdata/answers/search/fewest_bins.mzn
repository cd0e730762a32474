% optimum: 46
include "bin_packing.mzn";
array[1..120] of int: weight = [20 + (i * i * 37 + i * 11) mod 81 | i in 1..120];
array[1..120] of var 1..120: bin;
constraint bin_packing(150, bin, weight);
solve minimize max(bin);
