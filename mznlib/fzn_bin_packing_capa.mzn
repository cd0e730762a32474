include "seapearl_scheduling.mzn";

predicate fzn_bin_packing_capa(array [int] of int: capacity, array [int] of var int: bin,
                               array [int] of int: weight) =
  seapearl_bin_packing_capa(bin, weight, capacity, if length(capacity) = 0 then 1 else min(index_set(capacity)) endif);
