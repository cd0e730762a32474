include "seapearl_scheduling_if.mzn";

predicate fzn_disjunctive_imp(array [int] of var int: start, array [int] of var int: duration, var bool: b) =
  seapearl_disjunctive_half(start, duration, [true | x in start], false, b);

predicate fzn_disjunctive_reif(array [int] of var int: start, array [int] of var int: duration, var bool: b) =
  seapearl_disjunctive_if(start, duration, [true | x in start], false, b) /\
  (b <-> seapearl_in_turn(start, duration, [true | x in start], false));
