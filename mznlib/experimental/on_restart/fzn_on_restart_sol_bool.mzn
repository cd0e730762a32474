predicate fzn_on_restart_sol_bool(var bool: input, var bool: out);
