include "seapearl_scheduling_if.mzn";

predicate fzn_bin_packing(int: capacity, array [int] of var int: bin,
                          array [int] of int: weight) =
  seapearl_bin_packing(bin, weight, capacity);

predicate fzn_bin_packing_imp(int: capacity, array [int] of var int: bin, array [int] of int: weight, var bool: b) =
  if length(bin) = 0 then true
  elseif seapearl_bounded(bin) /\ ub_array(bin) - lb_array(bin) <= length(bin) then
    forall(load in seapearl_loads(bin, weight, lb_array(bin), ub_array(bin)))(b -> load <= capacity)
  else
    seapearl_cumulative_if(bin, [1 | x in bin], weight, capacity, b)
  endif;
