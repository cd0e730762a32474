include "seapearl_scheduling.mzn";

predicate fzn_bin_packing_capa(array [int] of int: c, array [int] of var int: bin,
                               array [int] of int: w) =
  seapearl_bin_packing_capa(bin, w, c, if length(c) = 0 then 1 else min(index_set(c)) endif);
