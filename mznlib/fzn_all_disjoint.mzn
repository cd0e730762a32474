predicate seapearl_all_disjoint(array[int] of var set of int: xs);

predicate fzn_all_disjoint(array[int] of var set of int: xs) = seapearl_all_disjoint(array1d(xs));
