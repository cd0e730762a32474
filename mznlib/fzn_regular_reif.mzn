include "seapearl_regular.mzn";

predicate fzn_regular_reif(array[int] of var int: xs, int: Q, int: S, array[int, int] of int: d,
    int: q0, set of int: F, var bool: b) =
  seapearl_accepts(xs, d, q0, F, b);
