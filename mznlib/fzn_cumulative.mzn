include "seapearl_scheduling_if.mzn";

predicate fzn_cumulative(array [int] of var int: start, array [int] of var int: duration,
                         array [int] of var int: resource, var int: capacity) =
  seapearl_cumulative(start, duration, resource, capacity);

predicate fzn_cumulative_imp(array [int] of var int: start, array [int] of var int: duration,
    array [int] of var int: resource, var int: capacity, var bool: bb) =
  seapearl_cumulative_if(start, duration, resource, capacity, bb);
