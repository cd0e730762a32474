predicate fzn_on_restart_uniform_float(float: low, float: high, var float: out);
