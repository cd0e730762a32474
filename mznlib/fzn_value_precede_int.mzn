include "fzn_value_precede_chain_int.mzn";

predicate fzn_value_precede_int(int: before, int: after, array[int] of var int: xs) =
  seapearl_value_precede_chain([before, after], array1d(xs));
