include "fzn_seq_precede_chain_int.mzn";
include "seapearl_precede.mzn";
include "seapearl_switch.mzn";

predicate fzn_seq_precede_chain_int_imp(array[int] of var int: xs, var bool: b) =
  let { var bool: on } in
  seapearl_seq_precede_chain([seapearl_switch(on, x, 0) | x in xs]) /\ seapearl_seq_precede_chain_truth(array1d(xs), on, b);

predicate fzn_seq_precede_chain_int_reif(array[int] of var int: xs, var bool: b) = b <-> seapearl_rises_by_one(array1d(xs));
