% solutions: 12
include "partition_set.mzn";
include "all_disjoint.mzn";
array[1..2] of var set of 0..4: part;
var set of 1..2: other;
constraint partition_set(part ++ [{4}], 1..4);
constraint all_disjoint([part[1], other, {2}]) /\ not all_disjoint([part[2], 2..3]);
constraint not partition_set([other, {3}], 1..3);
var bool: free;
