predicate fzn_on_restart_uniform_int(int: low, int: high, var int: out);
