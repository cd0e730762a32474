include "count.mzn";

predicate seapearl_global_cardinality(array[int] of var int: x, array[int] of int: cover, array[int] of var int: counts);

predicate fzn_global_cardinality(array[int] of var int: xs, array[int] of int: cover, array[int] of var int: count) =
  seapearl_global_cardinality(xs, cover, count);
