predicate fzn_all_equal_int(array[int] of var int: xs) = forall(x in xs)(x = xs[min(index_set(xs))]);
