include "seapearl_scheduling.mzn";

predicate fzn_cumulative_opt(array [int] of var opt int: s, array [int] of var int: d,
                             array [int] of var int: r, var int: b) =
  seapearl_cumulative(seapearl_starts(s), d, [occurs(s[i]) * r[i] | i in index_set(s)], b);
