include "seapearl_scheduling.mzn";

predicate fzn_disjunctive(array [int] of var int: s, array [int] of var int: d) =
  seapearl_disjunctive(s, d, [true | i in index_set(s)], false);
