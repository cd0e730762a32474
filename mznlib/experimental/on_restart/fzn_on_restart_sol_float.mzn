predicate fzn_on_restart_sol_float(var float: input, var float: out);
