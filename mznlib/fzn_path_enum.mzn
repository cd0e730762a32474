include "seapearl_graphs.mzn";

predicate fzn_path(array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
                   array[int] of var bool: ns, array[int] of var bool: es) =
  seapearl_path(seapearl_ends(from, ns), seapearl_ends(to, ns), array1d(ns), array1d(es),
    source + seapearl_shift(ns), sink + seapearl_shift(ns));
