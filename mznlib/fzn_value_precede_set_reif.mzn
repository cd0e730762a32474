include "seapearl_precede.mzn";

predicate fzn_value_precede_set_reif(int: before, int: after, array[int] of var set of int: xs, var bool: b) =
  b <-> seapearl_precedes([before in x /\ not (after in x) | x in xs], [after in x /\ not (before in x) | x in xs]);
