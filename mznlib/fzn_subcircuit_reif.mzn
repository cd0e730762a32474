include "fzn_subcircuit.mzn";
include "seapearl_walk.mzn";

predicate seapearl_subcircuit_if(array[int] of var int: xs, var bool: b) =
  seapearl_subcircuit([seapearl_switch(b, xs[i], i) | i in index_set(xs)], min(index_set(xs)));

predicate fzn_subcircuit_imp(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b
  else let { var bool: on } in seapearl_subcircuit_if(xs, on) /\ seapearl_subcircuit_truth(xs, min(index_set(xs)), on, b)
  endif;

predicate fzn_subcircuit_reif(array[int] of var int: xs, var bool: b) =
  if length(xs) = 0 then b
  else
    let {
      set of int: Nodes = index_set(xs);
      var int: visited = sum(i in Nodes)(xs[i] != i);
      var int: start = max(i in Nodes)(min(Nodes) + (i - min(Nodes)) * (xs[i] != i));
    } in
    seapearl_subcircuit_if(xs, b) /\ (b <-> forall(x in xs)(x in Nodes) /\ seapearl_returns_after(xs, start, visited))
  endif;
