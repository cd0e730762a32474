include "count_fn.mzn";

predicate seapearl_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                             array[int] of int: low, array[int] of int: up);

predicate fzn_global_cardinality_low_up(array[int] of var int: x, array[int] of int: cover,
                                        array[int] of int: low, array[int] of int: up) =
  seapearl_global_cardinality_low_up(x, cover, low, up);
