include "seapearl_graphs.mzn";

predicate fzn_dtree(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: root,
                    array[int] of var bool: ns, array[int] of var bool: es) =
  seapearl_dtree(from, to, ns, es, root);
