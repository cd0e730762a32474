% The standard decomposition binds b to its own definitions, and so lets the constraint fail while b holds.

predicate fzn_sliding_sum_reif(int: low, int: up, int: window_size, array[int] of var int: xs, var bool: b) =
  b <-> forall(first in index_set(xs) where first + window_size - 1 <= max(index_set(xs)))(
    let { var int: total = sum(i in first..first + window_size - 1)(xs[i]) } in low <= total /\ total <= up);
