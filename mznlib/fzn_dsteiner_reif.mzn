include "seapearl_graphs.mzn";

predicate fzn_dsteiner_reif(int: N, int: E, array[int] of int: from, array[int] of int: to, array[int] of int: w,
                            var int: root, array[int] of var bool: ns, array[int] of var bool: es,
                            var int: weight_bound, var bool: b) =
  b <-> seapearl_is_dtree(from, to, ns, es, root) /\ weight_bound = sum(e in 1..E)(es[e] * w[e]);
