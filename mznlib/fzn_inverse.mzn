predicate seapearl_inverse(array[int] of var int: f, int: f_offset, array[int] of var int: g, int: g_offset);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: g) =
  if length(f) = 0 \/ length(g) = 0 then
    length(f) = length(g)
  else
    forall(x in f)(x in index_set(g)) /\ forall(x in g)(x in index_set(f)) /\
    seapearl_inverse(f, min(index_set(f)), g, min(index_set(g)))
  endif;
