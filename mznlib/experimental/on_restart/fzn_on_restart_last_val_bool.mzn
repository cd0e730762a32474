predicate fzn_on_restart_last_val_bool(var bool: input, var bool: out);
