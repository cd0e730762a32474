include "seapearl_scheduling.mzn";

predicate fzn_bin_packing(int: capacity, array [int] of var int: bin,
                          array [int] of int: weight) =
  seapearl_bin_packing(bin, weight, capacity);
