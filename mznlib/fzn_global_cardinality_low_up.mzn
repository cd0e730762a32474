include "count_fn.mzn";

predicate seapearl_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                             array[int] of int: low, array[int] of int: up);

predicate fzn_global_cardinality_low_up(array[int] of var int: xs, array[int] of int: cover,
                                        array[int] of int: lower_bound, array[int] of int: upper_bound) =
  seapearl_global_cardinality_low_up(xs, cover, lower_bound, upper_bound);
