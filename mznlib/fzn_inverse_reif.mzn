include "fzn_inverse.mzn";
include "seapearl_switch.mzn";

predicate seapearl_inverse_if(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  if length(f) != length(invf) then not b
  elseif length(f) = 0 then true
  else
    let { int: shift = min(index_set(invf)) - min(index_set(f)) } in
    fzn_inverse(array1d(index_set(f), [seapearl_switch(b, f[i], i + shift) | i in index_set(f)]),
                array1d(index_set(invf), [seapearl_switch(b, invf[j], j - shift) | j in index_set(invf)]))
  endif;

predicate fzn_inverse_imp(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  if length(f) = 0 \/ length(f) != length(invf) then b = (length(f) = length(invf))
  else
    let { var bool: on } in
    seapearl_inverse_if(f, invf, on) /\ seapearl_inverse_truth(f, min(index_set(f)), invf, min(index_set(invf)), on, b)
  endif;

predicate fzn_inverse_reif(array[int] of var int: f, array[int] of var int: invf, var bool: b) =
  seapearl_inverse_if(f, invf, b) /\
  (b <-> length(f) = length(invf) /\ forall(i in index_set(f))(invf[f[i]] = i));
