include "seapearl_scheduling_if.mzn";

predicate fzn_cumulative_imp(array [int] of var int: start, array [int] of var int: duration,
    array [int] of var int: resource, var int: capacity, var bool: bb) =
  seapearl_cumulative_half(start, duration, resource, capacity, bb);

predicate fzn_cumulative_reif(array [int] of var int: start, array [int] of var int: duration,
    array [int] of var int: resource, var int: capacity, var bool: bb) =
  seapearl_cumulative_if(start, duration, resource, capacity, bb) /\
  (bb <-> seapearl_fits(start, duration, resource, capacity));
