include "value_precede.mzn";

predicate fzn_value_precede_chain_set_reif(array[int] of int: order, array[int] of var set of int: xs, var bool: b) =
  b <-> forall(k in index_set(order) where k - 1 in index_set(order))(value_precede(order[k - 1], order[k], xs));
