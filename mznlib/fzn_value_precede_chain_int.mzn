predicate seapearl_value_precede_chain(array[int] of int: chain, array[int] of var int: xs);

predicate fzn_value_precede_chain_int(array[int] of int: order, array[int] of var int: xs) =
  seapearl_value_precede_chain(array1d(order), array1d(xs));
