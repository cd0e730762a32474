include "seapearl_graphs.mzn";

predicate fzn_tree_reif(array[int] of int: from, array[int] of int: to, var int: root, array[int] of var bool: ns,
                        array[int] of var bool: es, var bool: b) =
  b <-> seapearl_is_tree(seapearl_ends(from, index_set(ns)), seapearl_ends(to, index_set(ns)), array1d(ns), array1d(es),
    root + seapearl_shift(index_set(ns)));
