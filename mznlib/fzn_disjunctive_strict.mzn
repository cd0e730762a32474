include "seapearl_scheduling_if.mzn";

predicate fzn_disjunctive_strict(array [int] of var int: start, array [int] of var int: duration) =
  seapearl_disjunctive(start, duration, [true | i in index_set(start)], true);

predicate fzn_disjunctive_strict_imp(array [int] of var int: start, array [int] of var int: duration, var bool: b) =
  seapearl_disjunctive_if(start, duration, [true | x in start], true, b);
