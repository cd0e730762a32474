predicate fzn_on_restart_sol_int(var int: input, var int: out);
