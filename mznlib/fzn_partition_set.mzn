predicate seapearl_partition_set(array[int] of var set of int: xs, set of int: universe);

predicate fzn_partition_set(array[int] of var set of int: xs, set of int: universe) =
  seapearl_partition_set(array1d(xs), universe);
