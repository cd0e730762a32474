include "seapearl_scheduling.mzn";

predicate fzn_cumulative_opt(array [int] of var opt int: start, array [int] of var int: duration,
                             array [int] of var int: resource, var int: capacity) =
  seapearl_cumulative(seapearl_starts(start), duration,
                      [occurs(start[i]) * resource[i] | i in index_set(start)], capacity);
