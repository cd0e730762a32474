include "fzn_cumulative.mzn";
include "fzn_cumulative_reif.mzn";
include "fzn_cumulatives_decomp.mzn";

% With upper bounds and nothing negative, each machine is a cumulative of its own.
predicate fzn_cumulatives(array[int] of var int: start, array[int] of var int: duration, array[int] of var int: resource,
                          array[int] of var int: machine, array[int] of var int: bound, bool: is_upper_bound, int: min_machine) =
  if is_upper_bound /\ forall(x in array1d(resource) ++ array1d(bound))(has_bounds(x) /\ lb(x) >= 0) then
    forall(m in index_set(bound))(
      let { set of int: tasks = {i | i in index_set(start) where m in dom(machine[i])} } in
      fzn_cumulative([start[i] | i in tasks], [duration[i] | i in tasks],
                     [(machine[i] = m) * resource[i] | i in tasks], bound[m]))
  else
    fzn_cumulatives_decomp(start, duration, resource, machine, bound, is_upper_bound)
  endif;
