predicate fzn_roots(array[int] of var int: xs, var set of int: preimage, var set of int: image) =
  forall(i in index_set(xs))(i in preimage <-> xs[i] in image);
