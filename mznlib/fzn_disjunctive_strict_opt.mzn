include "seapearl_scheduling.mzn";

predicate fzn_disjunctive_strict_opt(array [int] of var opt int: s, array [int] of var int: d) =
  seapearl_disjunctive(seapearl_starts(s), d, [occurs(x) | x in s], true);
