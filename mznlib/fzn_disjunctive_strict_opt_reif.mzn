include "seapearl_scheduling_if.mzn";

predicate fzn_disjunctive_strict_opt_imp(array [int] of var opt int: start, array [int] of var int: duration, var bool: b) =
  seapearl_disjunctive_half(seapearl_starts(start), duration, [occurs(x) | x in start], true, b);

predicate fzn_disjunctive_strict_opt_reif(array [int] of var opt int: start, array [int] of var int: duration, var bool: b) =
  seapearl_disjunctive_if(seapearl_starts(start), duration, [occurs(x) | x in start], true, b) /\
  (b <-> seapearl_in_turn(seapearl_starts(start), duration, [occurs(x) | x in start], true));
