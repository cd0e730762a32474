include "seapearl_switch.mzn";

predicate seapearl_inverse(array[int] of var int: f, int: f_offset, array[int] of var int: g, int: g_offset);

predicate fzn_inverse(array[int] of var int: f, array[int] of var int: invf) =
  if length(f) = 0 \/ length(invf) = 0 then
    length(f) = length(invf)
  else
    forall(x in f)(x in index_set(invf)) /\ forall(x in invf)(x in index_set(f)) /\
    seapearl_inverse(f, min(index_set(f)), invf, min(index_set(invf)))
  endif;

predicate fzn_inverse_imp(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  if length(f) != length(invf) then not b
  elseif length(f) = 0 then true
  else
    let { int: shift = min(index_set(invf)) - min(index_set(f)) } in
    fzn_inverse(array1d(index_set(f), [seapearl_switch(b, f[i], i + shift) | i in index_set(f)]),
                array1d(index_set(invf), [seapearl_switch(b, invf[j], j - shift) | j in index_set(invf)]))
  endif;
