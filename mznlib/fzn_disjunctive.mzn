include "seapearl_scheduling.mzn";

predicate fzn_disjunctive(array [int] of var int: start, array [int] of var int: duration) =
  seapearl_disjunctive(start, duration, [true | i in index_set(start)], false);
