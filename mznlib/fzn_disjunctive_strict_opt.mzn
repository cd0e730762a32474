include "seapearl_scheduling.mzn";

predicate fzn_disjunctive_strict_opt(array [int] of var opt int: start, array [int] of var int: duration) =
  seapearl_disjunctive(seapearl_starts(start), duration, [occurs(x) | x in start], true);
