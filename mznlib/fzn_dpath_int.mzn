include "seapearl_graphs.mzn";

predicate fzn_dpath(int: N, int: E, array[int] of int: from, array[int] of int: to, var int: source, var int: sink,
                    array[int] of var bool: ns, array[int] of var bool: es) =
  seapearl_dpath(from, to, ns, es, source, sink);
