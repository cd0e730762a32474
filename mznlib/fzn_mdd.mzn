predicate seapearl_mdd(array[int] of var int: xs, array[int] of int: level,
                       array[int] of int: from, array[int] of set of int: label, array[int] of int: to);

predicate fzn_mdd(array[int] of var int: xs, int: N, array[int] of int: level, int: E,
                  array[int] of int: from, array[int] of set of int: label, array[int] of int: to) =
  seapearl_mdd(array1d(xs), level, from, array1d(label), to);
