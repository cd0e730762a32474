% usual: n = 120
% n items in n/3 bins, which end up about nine tenths full.
include "bin_packing_load.mzn";
int: n;
array [1..n] of int: weight = reverse(sort([1 + (i * i * 13 + i * 7) mod 59 | i in 1..n]));
array [1..n] of var 1..n div 3: bin;
array [1..n div 3] of var 0..100: load;
constraint bin_packing_load(load, bin, weight);
solve :: int_search(bin, input_order, indomain_min) satisfy;
