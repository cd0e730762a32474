include "seapearl_precede.mzn";

predicate fzn_seq_precede_chain_set_reif(array[int] of var set of int: xs, var bool: b) =
  b <-> seapearl_rises_by_one([max([0] ++ [v * (v in x) | v in ub(x) where v > 0]) | x in xs]);
