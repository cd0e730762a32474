predicate fzn_roots_reif(array[int] of var int: xs, var set of int: preimage, var set of int: image, var bool: b) =
  b <-> forall(i in index_set(xs))(i in preimage <-> xs[i] in image);
