include "fzn_value_precede_chain_int.mzn";
include "seapearl_precede.mzn";
include "seapearl_switch.mzn";

predicate seapearl_value_precede_chain_int_if(array[int] of int: order, array[int] of var int: xs, var bool: b) =
  if length(order) = 0 then true
  else let { int: spare = min(order) - 1 } in seapearl_value_precede_chain(array1d(order), [seapearl_switch(b, x, spare) | x in xs])
  endif;

predicate fzn_value_precede_chain_int_imp(array[int] of int: order, array[int] of var int: xs, var bool: b) =
  let { var bool: on } in
  seapearl_value_precede_chain_int_if(order, xs, on) /\ seapearl_value_precede_chain_truth(array1d(order), array1d(xs), on, b);

predicate fzn_value_precede_chain_int_reif(array[int] of int: order, array[int] of var int: xs, var bool: b) =
  seapearl_value_precede_chain_int_if(order, xs, b) /\
  (b <-> forall(k in index_set(order) where k - 1 in index_set(order))(
    seapearl_precedes([x = order[k - 1] | x in xs], [x = order[k] | x in xs])
  ));
