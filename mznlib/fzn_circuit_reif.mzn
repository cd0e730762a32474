include "fzn_circuit.mzn";
include "seapearl_walk.mzn";

predicate seapearl_circuit_if(array[int] of var int: xs, var bool: b) =
  let { int: first = min(index_set(xs)) } in
  seapearl_circuit([seapearl_switch(b, xs[i], if i + 1 in index_set(xs) then i + 1 else first endif) | i in index_set(xs)], first);

predicate fzn_circuit_imp(array[int] of var int: xs, var bool: b) =
  if length(xs) <= 1 then fzn_circuit_reif(xs, b)
  else let { var bool: on } in seapearl_circuit_if(xs, on) /\ seapearl_circuit_truth(xs, min(index_set(xs)), on, b)
  endif;

predicate fzn_circuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) <= 1 then
    b = (length(xs) = 0)
  else
    seapearl_circuit_if(xs, b) /\
    (b <-> forall(x in xs)(x in index_set(xs)) /\ seapearl_returns_after(xs, min(index_set(xs)), length(xs)))
  endif;
