include "seapearl_scheduling.mzn";

predicate fzn_bin_packing_load(array [int] of var int: load, array [int] of var int: bin,
                               array [int] of int: weight) =
  seapearl_bin_packing_load(bin, weight, load, if length(load) = 0 then 1 else min(index_set(load)) endif);
