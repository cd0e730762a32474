include "all_different.mzn";

predicate seapearl_circuit(array[int] of var int: x, int: offset);

predicate fzn_circuit(array[int] of var int: xs) =
  if length(xs) = 0 then true else seapearl_circuit(xs, min(index_set(xs))) endif;
