include "fzn_global_cardinality_reif.mzn";

predicate fzn_global_cardinality_low_up_reif(array[int] of var int: xs, array[int] of int: cover,
    array[int] of int: lower_bound, array[int] of int: upper_bound, var bool: b) =
  let { array[int] of var int: found = seapearl_counts(xs, cover) } in
  b <-> forall(k in index_set(cover))(found[k] >= lower_bound[k] /\ found[k] <= upper_bound[k]);
