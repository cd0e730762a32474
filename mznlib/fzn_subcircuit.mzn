include "all_different.mzn";

predicate seapearl_subcircuit(array[int] of var int: x, int: offset);

predicate fzn_subcircuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else seapearl_subcircuit(xs, min(index_set(xs))) endif;
