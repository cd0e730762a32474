include "global_cardinality_low_up.mzn";

predicate seapearl_all_different_except(array[int] of var int: x, set of int: except);

predicate fzn_alldifferent_except(array[int] of var int: xs, set of int: except) =
  seapearl_all_different_except(xs, except);
