include "fzn_seq_precede_chain_int.mzn";
include "seapearl_precede.mzn";
include "seapearl_switch.mzn";

predicate fzn_seq_precede_chain_int_imp(array[int] of var int: xs, var bool: b) =
  seapearl_seq_precede_chain([seapearl_switch(b, x, 0) | x in xs]);

predicate fzn_seq_precede_chain_int_reif(array[int] of var int: xs, var bool: b) = b <-> seapearl_rises_by_one(array1d(xs));
