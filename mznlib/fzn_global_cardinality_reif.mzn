include "fzn_global_cardinality.mzn";

function array[int] of var int: seapearl_counts(array[int] of var int: xs, array[int] of int: cover) :: promise_total =
  let {
    array[index_set(cover)] of var 0..length(xs): counts;
    constraint seapearl_global_cardinality(xs, cover, counts);
  } in counts;

predicate fzn_global_cardinality_reif(array[int] of var int: xs, array[int] of int: cover, array[int] of var int: count,
    var bool: b) =
  let { array[int] of var int: found = seapearl_counts(xs, cover) } in
  b <-> forall(k in index_set(cover))(found[k] = count[k]);
