predicate fzn_on_restart_last_val_float(var float: input, var float: out);
