include "fzn_value_precede_chain_int_reif.mzn";

predicate fzn_value_precede_int_imp(int: before, int: after, array[int] of var int: xs, var bool: b) =
  fzn_value_precede_chain_int_imp([before, after], xs, b);

predicate fzn_value_precede_int_reif(int: before, int: after, array[int] of var int: xs, var bool: b) =
  fzn_value_precede_chain_int_reif([before, after], xs, b);
