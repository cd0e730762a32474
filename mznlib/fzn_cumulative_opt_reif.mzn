include "seapearl_scheduling_if.mzn";

predicate fzn_cumulative_opt_imp(array [int] of var opt int: start, array [int] of var int: duration,
    array [int] of var int: resource, var int: capacity, var bool: bb) =
  seapearl_cumulative_half(seapearl_starts(start), duration, [occurs(start[i]) * resource[i] | i in index_set(start)], capacity, bb);

predicate fzn_cumulative_opt_reif(array [int] of var opt int: start, array [int] of var int: duration,
    array [int] of var int: resource, var int: capacity, var bool: bb) =
  seapearl_cumulative_if(seapearl_starts(start), duration, [occurs(start[i]) * resource[i] | i in index_set(start)], capacity, bb) /\
  (bb <-> seapearl_fits(seapearl_starts(start), duration,
                        [occurs(start[i]) * resource[i] | i in index_set(start)], capacity));
