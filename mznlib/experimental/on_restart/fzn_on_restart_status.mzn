predicate fzn_on_restart_status(var int: s);
