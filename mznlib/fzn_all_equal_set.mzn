predicate fzn_all_equal_set(array[int] of var set of int: xs) = forall(x in xs)(x = xs[min(index_set(xs))]);
