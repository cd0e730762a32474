predicate seapearl_seq_precede_chain(array[int] of var int: xs);

predicate fzn_seq_precede_chain_int(array[int] of var int: xs) = seapearl_seq_precede_chain(array1d(xs));
