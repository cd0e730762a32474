% solutions: 15
% The bins are numbered from 0, and one item weighs nothing.
include "globals.mzn";
array[1..4] of var -1..3: x;
constraint bin_packing_capa(array1d(0..2, [4, 2, 3]), x, [3, 0, 2, 2]);
