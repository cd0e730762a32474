include "fzn_inverse.mzn";
include "seapearl_switch.mzn";

predicate fzn_inverse_imp(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  if length(f) != length(invf) then not b
  elseif length(f) = 0 then true
  else
    let { int: shift = min(index_set(invf)) - min(index_set(f)) } in
    fzn_inverse(array1d(index_set(f), [seapearl_switch(b, f[i], i + shift) | i in index_set(f)]),
                array1d(index_set(invf), [seapearl_switch(b, invf[j], j - shift) | j in index_set(invf)]))
  endif;

predicate fzn_inverse_reif(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  fzn_inverse_imp(f, invf, b) /\
  (b <-> length(f) = length(invf) /\ forall(i in index_set(f))(invf[f[i]] = i));
