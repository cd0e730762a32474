predicate fzn_all_equal_set_reif(array[int] of var set of int: xs, var bool: b) =
  b <-> forall(x in xs)(x = xs[min(index_set(xs))]);
