include "fzn_cumulative_reif.mzn";

% Bins that are too many to have a load each are the times of a cumulative.
test seapearl_few_bins(array [int] of var int: bin) =
  if length(bin) > 0 /\ seapearl_bounded(bin) then ub_array(bin) - lb_array(bin) <= length(bin) else false endif;

predicate seapearl_loads_fit(int: capacity, array [int] of var int: bin, array [int] of int: weight) =
  forall(load in seapearl_loads(bin, weight, lb_array(bin), ub_array(bin)))(load <= capacity);

predicate fzn_bin_packing_imp(int: capacity, array [int] of var int: bin, array [int] of int: weight, var bool: b) =
  if seapearl_few_bins(bin) then b <-> seapearl_loads_fit(capacity, bin, weight)
  else fzn_cumulative_imp(bin, [1 | x in bin], weight, capacity, b)
  endif;

predicate fzn_bin_packing_reif(int: capacity, array [int] of var int: bin, array [int] of int: weight, var bool: b) =
  if seapearl_few_bins(bin) then b <-> seapearl_loads_fit(capacity, bin, weight)
  else fzn_cumulative_reif(bin, [1 | x in bin], weight, capacity, b)
  endif;
