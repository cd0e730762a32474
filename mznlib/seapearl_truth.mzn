% Each of these says that both on and b are true exactly if the global holds, but only tests full assignments.
% An fzn_..._imp adds one to the global under on, because MiniZinc also calls it where b's truth can do harm.
% Where it cannot, the solver keeps nothing of it but on = b.

predicate seapearl_all_different_except_truth(array[int] of var int: xs, set of int: except, var bool: on, var bool: b);
predicate seapearl_circuit_truth(array[int] of var int: xs, int: first, var bool: on, var bool: b);
predicate seapearl_subcircuit_truth(array[int] of var int: xs, int: first, var bool: on, var bool: b);
predicate seapearl_inverse_truth(array[int] of var int: f, int: f_offset, array[int] of var int: g, int: g_offset,
                                 var bool: on, var bool: b);
predicate seapearl_table_int_truth(array[int] of var int: xs, array[int] of int: cells, var bool: on, var bool: b);
predicate seapearl_value_precede_chain_truth(array[int] of int: chain, array[int] of var int: xs, var bool: on, var bool: b);
predicate seapearl_seq_precede_chain_truth(array[int] of var int: xs, var bool: on, var bool: b);
predicate seapearl_cumulative_truth(array[int] of var int: s, array[int] of var int: d, array[int] of var int: r,
                                    var int: capacity, var bool: on, var bool: b);
predicate seapearl_disjunctive_truth(array[int] of var int: s, array[int] of var int: d, array[int] of var bool: present,
                                     bool: strict, var bool: on, var bool: b);
predicate seapearl_diffn_truth(array[int] of var int: x, array[int] of var int: y, array[int] of var int: dx,
                               array[int] of var int: dy, bool: strict, var bool: on, var bool: b);
