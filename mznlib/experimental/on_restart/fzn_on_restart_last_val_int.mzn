predicate fzn_on_restart_last_val_int(var int: input, var int: out);
