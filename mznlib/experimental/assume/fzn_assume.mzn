% If these leave no solution, the solver names those that conflict.
predicate fzn_assume(array [int] of var bool: b :: promise_ctx_monotone);
