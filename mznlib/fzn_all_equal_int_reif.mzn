predicate fzn_all_equal_int_reif(array[int] of var int: xs, var bool: b) =
  b <-> forall(x in xs)(x = xs[min(index_set(xs))]);
