predicate fzn_on_restart_complete(var bool: marker);
