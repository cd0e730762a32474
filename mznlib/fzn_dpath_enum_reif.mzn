include "seapearl_graphs.mzn";

predicate fzn_dpath_reif(array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
                         array[int] of var bool: ns, array[int] of var bool: es, var bool: b) =
  b <-> seapearl_is_dpath(seapearl_ends(from, index_set(ns)), seapearl_ends(to, index_set(ns)), array1d(ns), array1d(es),
    source + seapearl_shift(index_set(ns)), sink + seapearl_shift(index_set(ns)));
